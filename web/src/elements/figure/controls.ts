import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { SeriesStyle } from "../../scene/marks.js";
import type { FigureWords } from "../words/index.js";

const icons = {
  play: "M4.5 2.8v10.4L13 8z",
  pause: "M4.5 3h1.6v10H4.5zM9.9 3h1.6v10H9.9z",
  step: "M3.5 3.8v8.4L9.5 8zM12.5 3.5v9",
  restart: "M3.2 9.5a5 5 0 1 0 .7-4.3M3.2 2.3v3.4h3.4",
  newSeed:
    "M4 2.5h8A1.5 1.5 0 0 1 13.5 4v8a1.5 1.5 0 0 1-1.5 1.5H4A1.5 1.5 0 0 1 2.5 12V4A1.5 1.5 0 0 1 4 2.5M5.4 5.4h.2v.2h-.2zM7.9 7.9h.2v.2h-.2zM10.4 10.4h.2v.2h-.2z",
};

export interface Controls {
  readonly playing: boolean;
  readonly disabled: boolean;
  readonly frame: number;
  readonly length: number;
  /** The frames that the scrubber spaces evenly. Past them its scale is logarithmic. */
  readonly evenFrames: number;
  /** The frame in words, such as "generation 12". */
  readonly position: string;
  /** Undefined if there are no settings. */
  readonly settingsOpen: boolean | undefined;
  toggle(): void;
  step(): void;
  seek(frame: number): void;
  restart(): void;
  readonly newSeed: (() => void) | undefined;
  toggleSettings(): void;
}

export function controlRow(controls: Controls, words: FigureWords): TemplateResult {
  const { disabled, frame, length, evenFrames, newSeed, settingsOpen } = controls;
  const button = (name: keyof typeof icons, action: () => void) =>
    html`<button type="button" class="icon ${name}" part="button" aria-label=${words[name]}
      title=${words[name]} ?disabled=${disabled && name !== "restart"} @click=${action}
      ><svg viewBox="0 0 16 16" aria-hidden="true"><path d=${icons[name]}/></svg></button>`;
  const notchOf = (at: number) =>
    at > evenFrames ? Math.round(evenFrames * (1 + Math.log(at / evenFrames))) : at;
  const scrub = (event: Event) => {
    const notch = (event.target as HTMLInputElement).valueAsNumber;
    const at = notch > evenFrames ? evenFrames * Math.exp(notch / evenFrames - 1) : notch;
    controls.seek(notch < notchOf(length) ? at : length);
  };
  return html`<div class="controls" part="controls">
    ${button(controls.playing ? "pause" : "play", controls.toggle)}${button("step", controls.step)}
    <input type="range" part="scrubber" aria-label=${words.frame} aria-valuetext=${controls.position}
      max=${notchOf(length)} .value=${live(String(notchOf(frame)))} ?disabled=${disabled} @input=${scrub}>
    ${button("restart", controls.restart)}${newSeed ? button("newSeed", newSeed) : nothing}
    ${
      settingsOpen === undefined
        ? nothing
        : html`<button type="button" part="button" aria-expanded=${settingsOpen}
            @click=${controls.toggleSettings}>${words.settings}</button>`
    }</div>`;
}

/** A short piece of a series' line, to stand before its name. */
export function swatch({ color, dash }: SeriesStyle): TemplateResult {
  return html`<svg class="swatch" viewBox="0 0 22 8" aria-hidden="true"><path d="M1 4h20"
    stroke="var(--_${color})" stroke-dasharray=${dash.join(" ") || "none"}/></svg>`;
}

export interface Readout {
  readonly label: string | TemplateResult;
  /** Formatted already. */
  readonly value: string;
  /** It takes the room of nine digits, which a power of ten needs, in place of five. */
  readonly wide?: boolean;
}

/** A line of numbers that keep their places as they change, perhaps under the name of a series. */
export function readouts(
  items: readonly Readout[],
  series?: { readonly name: string; readonly style: SeriesStyle },
): TemplateResult {
  const entry = ({ label, value, wide }: Readout) =>
    html`<span class="readout"><span>${label}</span> <span class=${wide ? "number wide" : "number"}>${value}</span></span>`;
  return html`<div class="readouts" part="readouts">${
    series ? html`<span class="series">${swatch(series.style)}${series.name}</span>` : nothing
  }${items.map(entry)}</div>`;
}

/** A few buttons of which one is on, for the views of a figure. */
export function choiceRow<Name extends string>(
  label: string,
  choices: Readonly<Partial<Record<Name, string>>>,
  chosen: Name,
  choose: (name: Name) => void,
): TemplateResult {
  const entry = (name: Name) =>
    html`<button type="button" part="button" aria-pressed=${name === chosen}
      @click=${() => choose(name)}>${choices[name]}</button>`;
  return html`<div class="choices" part="choices" role="group" aria-label=${label}>${(
    Object.keys(choices) as Name[]
  ).map(entry)}</div>`;
}

/** Shows one of several texts in the room of the longest, so that nothing below it moves. */
export function caption(texts: readonly unknown[], shown: number): TemplateResult {
  return html`<div class="caption" part="caption">${texts.map(
    (text, index) => html`<p class=${index === shown ? "" : "unseen"}>${text}</p>`,
  )}</div>`;
}
