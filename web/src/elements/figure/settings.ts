import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { brief } from "../../scene/format.js";
import type { Interval } from "../../scene/geometry.js";
import { type OptionRow, parseChoice, parseFlag } from "./attributes.js";

/** One option in the settings. Its kind of input and its help come from the option's row. */
export interface Field {
  readonly name: string;
  readonly label: string;
  /** Makes a number a slider. */
  readonly slider?: Interval;
  readonly log?: boolean;
  /** The slider's lowest stop takes the option back. */
  readonly automatic?: boolean;
  /** The option's text at this frame, where the reader's edits can change it. */
  readonly current?: string | undefined;
  /** The choices to offer, each with its words. Without it they are the row's. */
  readonly choices?: Readonly<Record<string, string>>;
  /** What holds when the option is not given, if the row cannot say. */
  readonly fallback?: string | number | boolean | undefined;
}

export interface FieldState {
  readonly option: OptionRow;
  /** The option as an attribute's text, if it has a value. */
  readonly text: string | undefined;
  readonly placeholder: string;
  /** Undefined takes the option back. */
  change(text: string | undefined): void;
}

const input = (event: Event) => event.target as HTMLInputElement;

function slider(field: Field, [low, high]: Interval, text: string, state: FieldState) {
  const [toTrack, fromTrack] = field.log ? [Math.log, Math.exp] : [Number, Number];
  const integer = state.option.type === "integer";
  const [first, last] = [toTrack(low), toTrack(high)];
  const steps = integer && !field.log ? high - low : 50;
  const share = (toTrack(Number(text)) - first) / (last - first);
  // With no value the thumb rests in the middle, unless "automatic" has a stop of its own.
  const position = (text === "" && !field.automatic ? 0.5 : share) * steps;
  const slide = (event: Event) => {
    if (field.automatic && input(event).valueAsNumber === 0) return state.change(undefined);
    const value = fromTrack(first + ((last - first) * input(event).valueAsNumber) / steps);
    const rounded = Number(value.toPrecision(2));
    state.change(String(integer ? Math.round(field.log ? rounded : value) : rounded));
  };
  const shown = text === "" ? state.placeholder : brief(Number(text), 3);
  // Not `live`: two stops may round to one value, and the arrow keys must get past them.
  return html`<span class="slider"><input type="range" max=${steps} aria-valuetext=${shown}
    .value=${String(Math.max(Math.round(position), 0) || 0)} @input=${slide}><span aria-hidden="true">${shown}</span></span>`;
}

function control(field: Field, state: FieldState): TemplateResult {
  const { option, change } = state;
  const fallback = String(field.fallback ?? option.default ?? "");
  const text = parseChoice(option, state.text ?? "") ?? state.text ?? fallback;
  if (field.slider) return slider(field, field.slider, text, state);
  if (option.type === "flag") {
    return html`<input type="checkbox" .checked=${live(parseFlag(state.text ?? (fallback || "no")))}
      .indeterminate=${text === ""}
      @change=${(event: Event) => change(String(input(event).checked))}>`;
  }
  const names = field.choices ? Object.keys(field.choices) : option.choices;
  if (names) {
    const entry = (name: string) =>
      html`<option value=${name} .selected=${live(name === text)}>${field.choices?.[name] ?? (name || state.placeholder)}</option>`;
    const all = names.includes(text) ? [...names] : [text, ...names];
    // A record lists its whole-number keys first.
    if (option.type === "number") all.sort((a, b) => Number(a) - Number(b));
    return html`<select @change=${(event: Event) => change(input(event).value || undefined)}>
      ${all.map(entry)}</select>`;
  }
  return html`<input type="text" spellcheck="false" autocapitalize="off" .value=${state.text ?? ""}
    placeholder=${fallback || state.placeholder}
    @change=${(event: Event) => change(input(event).value.trim() || undefined)}>`;
}

export function settingsField(field: Field, state: FieldState): TemplateResult {
  const { type, help } = state.option;
  const wide = !field.choices && ["text", "data", "matrix"].includes(type);
  return html`<label class="field ${wide ? "wide" : type}" title=${help}>
    <span>${field.label}</span>${control(field, state)}</label>`;
}
