export const hues = ["hue1", "hue2", "hue3", "hue4", "hue5", "hue6"] as const;

/** Text and its fainter shades, the page behind it, the landscape's tint, and the methods' hues. */
export type Color = "ink" | "muted" | "faint" | "paper" | "land" | (typeof hues)[number];

/** Red, green and blue from 0 to 255, and opacity from 0 to 1. */
export type Rgba = readonly [number, number, number, number];

export interface Theme {
  readonly colors: Readonly<Record<Color, Rgba>>;
  /** The reader has chosen their own colours: draw outlines, and leave tints out. */
  readonly forcedColors: boolean;
  readonly fontFamily: string;
  /** In pixels. */
  readonly fontSize: number;
}

/** Leaning towards the text's colour makes one hue darker on a light page and lighter on a dark. */
const lean = (color: string) => `color-mix(in oklab, ${color} 84%, currentColor)`;
const shade = (percent: number) =>
  `color-mix(in srgb, var(--fogwalk-ink, currentColor) ${percent}%, transparent)`;

/** Each colour's default, and the system colour that replaces it when colours are forced. */
const palette: Record<Color, readonly [normal: string, forced: string]> = {
  ink: ["currentColor", "CanvasText"],
  muted: [shade(72), "CanvasText"],
  faint: [shade(18), "GrayText"],
  paper: ["transparent", "Canvas"],
  land: [lean("#7d8f9b"), "GrayText"],
  hue1: [lean("#1a85e0"), "LinkText"],
  hue2: [lean("#f0690f"), "CanvasText"],
  hue3: [lean("#00ab84"), "Highlight"],
  hue4: [lean("#d96fb4"), "VisitedText"],
  hue5: [lean("#d9a400"), "CanvasText"],
  hue6: [lean("#8a8f98"), "GrayText"],
};
const names = Object.keys(palette) as Color[];

/** CSS that gives each colour a private variable (`--_hue1`), which `--fogwalk-hue1` overrides. */
export function paletteRules(selector: string): string {
  const rule = (value: (name: Color) => string) =>
    `${selector}{${names.map((name) => `--_${name}:${value(name)}`).join(";")}}`;
  const normal = rule((name) => `var(--fogwalk-${name},${palette[name][0]})`);
  return `${normal}@media (forced-colors:active){${rule((name) => palette[name][1])}}`;
}

export function cssColor([red, green, blue, alpha]: Rgba, opacity = 1): string {
  return `rgb(${red} ${green} ${blue}/${alpha * opacity})`;
}

/** The parent on screen, also across the edge of a shadow tree. */
export function parentOf(element: Element): Element | undefined {
  return element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

/** A mix in sRGB is how CSS converts any colour to a form that `read` knows. */
function paintSwatch(swatch: HTMLElement, color: string): void {
  swatch.style.color = `color-mix(in srgb, ${color} 100%, transparent)`;
}

function read(swatch: HTMLElement): Rgba {
  const numbers = getComputedStyle(swatch).color.match(/-?[\d.]+(e-?\d+)?/g) ?? [];
  const [red = 0, green = 0, blue = 0, alpha = 1] = numbers.map(Number);
  return [Math.round(red * 255), Math.round(green * 255), Math.round(blue * 255), alpha];
}

/** Reads the theme from hidden swatches, whose transitions also tell when the page has changed it. */
export class ThemeProbe {
  readonly element = document.createElement("div");
  readonly #swatches = names.map((name) => {
    const swatch = this.#addSwatch();
    paintSwatch(swatch, `var(--_${name})`);
    swatch.style.transition = "color 1ms";
    return [name, swatch] as const;
  });
  readonly #converter = this.#addSwatch();
  #theme: Theme | undefined;

  constructor(changed: () => void) {
    this.element.style.setProperty("forced-color-adjust", "none");
    this.element.addEventListener("transitionend", (event) => {
      event.stopPropagation();
      this.forget();
      changed();
    });
  }

  get theme(): Theme {
    this.#theme ??= this.#read();
    return this.#theme;
  }

  forget(): void {
    this.#theme = undefined;
  }

  #addSwatch(): HTMLElement {
    return this.element.appendChild(document.createElement("i"));
  }

  #read(): Theme {
    const entries = this.#swatches.map(([name, swatch]) => [name, read(swatch)]);
    const colors = Object.fromEntries(entries) as Record<Color, Rgba>;
    const [red, green, blue] = colors.ink;
    const dark = 0.3 * red + 0.59 * green + 0.11 * blue > 140;
    if (colors.paper[3] === 0) colors.paper = this.#background(dark);
    const { fontFamily, fontSize } = getComputedStyle(this.element);
    const forcedColors = matchMedia("(forced-colors: active)").matches;
    return { colors, forcedColors, fontFamily, fontSize: Number.parseFloat(fontSize) || 13 };
  }

  #background(dark: boolean): Rgba {
    for (let outer = parentOf(this.element); outer; outer = parentOf(outer)) {
      paintSwatch(this.#converter, getComputedStyle(outer).backgroundColor);
      const color = read(this.#converter);
      if (color[3] === 1) return color;
    }
    return dark ? [18, 18, 18, 1] : [255, 255, 255, 1];
  }
}
