import { css, unsafeCSS } from "lit";
import { narrowWidth } from "../../scene/stage.js";
import { paletteRules } from "../../scene/theme.js";

export const figureStyles = css`
${unsafeCSS(paletteRules(":host"))}
:host { display: block; box-sizing: border-box; width: 100%; margin-block: 1.5em; container-type: inline-size; break-inside: avoid }
:host([hidden]), [hidden] { display: none !important }
* { box-sizing: border-box }
.figure { color: var(--_ink); font-size: var(--fogwalk-font-size, clamp(12px, 0.82em, 15px)); line-height: 1.45; text-align: left; text-indent: 0; white-space: normal; direction: ltr; font-variant-numeric: lining-nums tabular-nums }
.picture { position: relative }
.stage { position: relative; width: 100%; aspect-ratio: var(--fogwalk-aspect, var(--_wide)); user-select: none; -webkit-user-select: none }
canvas { position: absolute; inset: 0; width: 100%; height: 100% }
.picks canvas { cursor: crosshair }
::slotted(img) { display: block; max-width: 100% }
.rest::slotted(:is(img, picture, br, fogwalk-run)) { display: none !important }

button, input, select { font: inherit; color: inherit; margin: 0 }
button { background: none; border: 0; border-radius: 4px; padding: 0 0.6em; min-height: 32px; cursor: pointer; white-space: nowrap; touch-action: manipulation }
button:disabled, input:disabled { opacity: 0.4; cursor: default }
:focus-visible { outline: 2px solid var(--_hue1); outline-offset: -1px }
.handle { position: absolute; width: 32px; padding: 0; translate: -50% -50%; border-radius: 50%; cursor: grab; touch-action: none }
.handle::before { content: ""; position: absolute; inset: 7px; border: 1px solid var(--_ring); border-radius: 50%; opacity: 0.5 }
.handle:hover::before, .handle:active::before { inset: 4px; opacity: 1 }
.handle:active { cursor: grabbing }
.cursor { opacity: 0; pointer-events: none }
.cursor:focus { opacity: 1 }
.cursor::after { content: "+" }

.controls { display: flex; align-items: center; gap: 2px; margin-top: 0.3em }
.controls > input { flex: 1; margin-inline: 0.5em }
.controls button:enabled:hover, [aria-expanded="true"] { background: color-mix(in srgb, currentColor 8%, transparent) }
.icon { flex: none; display: grid; place-items: center; width: 32px; padding: 0 }
svg { fill: none; stroke-linecap: round; stroke-linejoin: round }
.icon svg { width: 16px; height: 16px; stroke: currentColor; stroke-width: 1.3 }
.play svg, .pause svg, .step svg { fill: currentColor }
[type="range"] { appearance: none; min-width: 0; height: 28px; background: linear-gradient(var(--_muted) 0 0) center / 100% 1px no-repeat; cursor: pointer; touch-action: pan-y }
[type="range"]::-webkit-slider-thumb { appearance: none; width: 11px; height: 11px; border-radius: 50%; background: currentColor }
[type="range"]::-moz-range-thumb { width: 11px; height: 11px; border: 0; border-radius: 50%; background: currentColor }

.settings { display: grid; grid-template-columns: repeat(auto-fill, minmax(10.5em, 1fr)); gap: 0.7em 1.5em; margin-top: 0.3em; padding-block: 0.8em; border-block: 1px solid var(--_faint) }
.field { display: grid; grid-template-columns: minmax(0, 1fr); align-content: end }
.field > :first-child, .readout > :first-child, ::placeholder, th { color: var(--_muted); opacity: 1 }
.field > :first-child::first-letter { text-transform: uppercase }
.field.wide { grid-column: 1 / -1 }
.field.flag { display: flex; flex-direction: row-reverse; justify-content: start; align-items: center; align-self: end; gap: 0.5em; min-height: 28px }
[type="checkbox"] { accent-color: var(--_hue1) }
[type="text"], select { width: 100%; height: 28px; padding: 0; border: 0; border-bottom: 1px solid var(--_muted); border-radius: 0; background: none }
option { color: CanvasText; background: Canvas }
.slider { display: flex; align-items: center; gap: 0.6em }
.slider input { flex: 1 }
.slider span { min-width: 5ch }

.notes { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.25em; margin-top: 0.4em }
.readouts { display: flex; flex-wrap: wrap; gap: 0 1em }
.readout, .series { white-space: nowrap }
.readout .number { display: inline-block; min-width: 5.5ch }
.readout .number.wide { min-width: 9.5ch }
.series { width: 12em; overflow: hidden; text-overflow: ellipsis }
.swatch { width: 22px; height: 8px; margin-right: 0.5em; stroke-width: 2 }
.caption { display: grid }
.caption p { grid-area: 1 / 1; margin: 0 }
.unseen { visibility: hidden }
.choices { display: flex; flex-wrap: wrap; gap: 0 1.2em; margin-bottom: 0.5em }
.choices button { padding: 0; border-radius: 0; border-bottom: 2px solid transparent }
.choices [aria-pressed="false"] { color: var(--_muted) }
.choices [aria-pressed="true"] { border-color: currentColor }
table { width: 100%; border-collapse: collapse; border-block: 1px solid var(--_muted); font: inherit; color: inherit }
th, td { padding: 0.2em 0 0.2em 0.8em; font-weight: inherit; text-align: right }
thead { font-size: 0.92em; border-bottom: 1px solid var(--_faint) }
tr > :first-child { padding-left: 0; text-align: left }
tbody th { color: inherit }

.alert { position: absolute; inset: 0; display: grid; place-content: center; padding: 1.5em; border: 1px solid var(--_faint); overflow-wrap: anywhere }
.alert p { max-width: 40em; margin: 0.2em 0; white-space: pre-wrap }
slot + .alert { position: static }
.summary { position: absolute; width: 1px; height: 1px; margin: 0; overflow: hidden; clip-path: inset(50%) }

@container (width < ${narrowWidth}px) {
  .stage { aspect-ratio: var(--fogwalk-aspect, var(--_narrow)) }
  .series { width: 100% }
}
@media (forced-colors: active) {
  [type="range"] { appearance: auto }
  .choices [aria-pressed="false"] { border-color: Canvas }
}
@media print {
  .controls, .settings, .handle { display: none }
}
`;
