/** Stands for a number that there is none of yet. */
const blank = "–";

function typeset(text: string): string {
  return text
    .replace(/^-(?=[0.]*$)/, "")
    .replace("Infinity", "∞")
    .replace("-", "−");
}

/** "10⁻⁵". */
export function powerOfTen(exponent: number): string {
  return `10${String(exponent).replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻")}`;
}

/** With `decimals` digits after the point, and a true minus sign. */
export function fixed(value: number | null | undefined, decimals = 2): string {
  if (value == null || Number.isNaN(value)) return blank;
  return Math.abs(value) < 1e7 ? typeset(value.toFixed(decimals)) : significant(value);
}

/** With `digits` significant digits: "0.0123", "4,560", "1.23×10⁻⁵". */
export function significant(value: number | null | undefined, digits = 3): string {
  if (value == null || Number.isNaN(value)) return blank;
  if (value === 0 || !Number.isFinite(value)) return typeset(String(value));
  const [mantissa = "", power] = value.toExponential(digits - 1).split("e");
  const exponent = Number(power);
  if (exponent < -3 || exponent > 5) return `${typeset(mantissa)}×${powerOfTen(exponent)}`;
  return exponent >= digits ? whole(value) : fixed(value, digits - 1 - exponent);
}

/** A value of an objective in a narrow column. Away from 0, rivals differ in the later digits. */
export function score(value: number | null | undefined): string {
  const size = Math.abs(value ?? 0);
  return significant(value, size >= 0.1 && size < 1e5 ? 4 : 2);
}

/** "27,000". The first `toLocaleString` of a page takes tens of milliseconds. */
export function whole(value: number | null | undefined): string {
  if (value == null || Number.isNaN(value)) return blank;
  return typeset(value.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ","));
}

/** As short as it can be, for ticks and scale bars: "0.5", "2,000", "10⁻⁶", "5×10⁻⁶". */
export function brief(value: number, digits = 12): string {
  return significant(value, digits)
    .replace(/(\.\d*?)0+(?=×|$)/, "$1")
    .replace(/\.(?=×|$)/, "")
    .replace(/^(−?)1×/, "$1")
    .replace(/^−?\d{4,}$/, () => whole(value));
}

/** "0.35, −2". */
export function coordinates(point: readonly number[]): string {
  return point.map((value) => brief(value, 3)).join(", ");
}

/** "29°". */
export function degrees(value: number | null | undefined, decimals = 0): string {
  return value == null || Number.isNaN(value) ? blank : `${fixed(value, decimals)}°`;
}
