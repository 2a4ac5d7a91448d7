import { type CSSResultGroup, html, nothing, type TemplateResult } from "lit";
import type { Moment } from "../../run/player.js";
import { type Aspect, type Panel, type Scene, Stage } from "../../scene/stage.js";
import { figureMessages } from "../words/index.js";
import { type Language, languageOf, type Messages } from "../words/language.js";
import { attributeName, formatAttribute } from "./attributes.js";
import { controlRow } from "./controls.js";
import { unwatchPage, watchPage } from "./page.js";
import { Running } from "./running.js";
import { type Field, settingsField } from "./settings.js";
import { figureStyles } from "./styles.js";

export interface BlobOptions {
  /** Default `image/png`. */
  readonly type?: string;
  /** Pixels of the image for each CSS pixel. Default 2. */
  readonly scale?: number;
}

/** Slide decks and documentation themes turn the page on keys that the controls need. */
function keepKey(event: KeyboardEvent): void {
  const passes = ["Tab", "Escape"].includes(event.key) || event.ctrlKey || event.metaKey;
  if (!passes) event.stopPropagation();
}

/** What every figure shows: a picture, one row of controls, the settings and its notes. */
export abstract class Figure<Frame, Edit = never, Note = never> extends Running<Frame, Edit, Note> {
  static override styles: CSSResultGroup = figureStyles;

  readonly #stage = new Stage(() => this.redraw());
  #language: Language = "en";
  /** What the reader chose, which overrides the attribute. */
  #settingsToggled: boolean | undefined;
  #printing = false;
  /** Set once the reader has used the figure. A page of figures must not all speak as it loads. */
  #speaks = false;
  #summary = "";

  /** The picture, as a pure function of the moment. */
  protected abstract draw(scene: Scene, moment: Moment<Frame, Note>): Panel[];

  /** The figure's name, for screen readers. */
  protected abstract heading(): string;

  /** What the frame shows, in a sentence or two. */
  protected abstract summarize(current: Frame): string;

  /** It may depend on `configuration`, but not on the run: nothing jumps. */
  protected aspect(): Aspect {
    return { wide: 1.9, narrow: 1 };
  }

  /** The options under "Settings". The seed is added. */
  protected fields(): Field[] {
    return [];
  }

  /** What stands above the picture, such as a `choiceRow`. */
  protected header(): unknown {
    return nothing;
  }

  /** What stands below the controls. It must take the same room before there is a frame. */
  protected notes(_current: Frame | undefined): unknown {
    return nothing;
  }

  /** The frames that the scrubber spaces evenly, before it squeezes a long run's tail. */
  protected evenFrames(): number {
    return Infinity;
  }

  /** Whether a new seed would change anything. */
  protected isRandom(): boolean {
    return "seed" in this.configuration.values;
  }

  /** The reader has changed a setting. By default it becomes an attribute, and the run restarts. */
  protected changeSetting(name: string, text: string | undefined): void {
    this.configure({ [name]: text });
  }

  /** The words for the figure's language. */
  protected say<Words>(messages: Messages<Words>): Words {
    return messages[this.#language];
  }

  /** Draws again soon, for a change that is no part of the run. */
  protected redraw(): void {
    this.playback.redraw();
  }

  /** What was last painted, as data. */
  get panels(): readonly Panel[] {
    return this.#stage.panels;
  }

  /** The current frame on a new canvas, with the page's colour behind it. */
  async toCanvas({ scale = 2 }: BlobOptions = {}): Promise<HTMLCanvasElement> {
    if (!(scale > 0 && scale <= 8)) {
      throw new Error(`scale is ${scale}; it must be above 0 and at most 8`);
    }
    await this.ready;
    const moment = this.playback.player?.moment(false);
    if (!moment) throw new Error(this.error ?? "the figure is not in a page");
    return this.#stage.snapshot((scene) => this.draw(scene, moment), this.aspect().wide, scale);
  }

  async toBlob(options: BlobOptions = {}): Promise<Blob> {
    const canvas = await this.toCanvas(options);
    const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, options.type));
    if (!blob) throw new Error("the browser could not encode the picture");
    return blob;
  }

  override step(): Promise<void> {
    this.#speaks = true;
    return super.step();
  }

  override connectedCallback(): void {
    this.#language = languageOf(this);
    super.connectedCallback();
    watchPage(this, {
      seen: (visible) => {
        this.playback.setVisible(visible);
        if (visible) this.#adapt();
      },
      changed: () => this.#adapt(),
      printing: (active) => {
        this.#printing = active;
        this.#stage.remeasure();
        this.paint();
      },
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    unwatchPage(this);
    this.playback.setVisible(false);
  }

  protected override release(): void {
    super.release();
    this.#stage.clear();
  }

  #adapt(): void {
    this.#language = languageOf(this);
    this.#stage.remeasure();
    this.requestUpdate();
    this.redraw();
  }

  protected override paint(): void {
    const { moment } = this.playback;
    const { handleHint } = this.say(figureMessages);
    this.#stage.setAspect(this.aspect());
    if (moment) this.#stage.paint((scene) => this.draw(scene, moment), handleHint, this.#printing);
    else this.#stage.clear();
  }

  protected override render(): TemplateResult {
    const words = this.say(figureMessages);
    const { current } = this;
    if (!this.playback.playing || !this.#summary) {
      this.#summary = current === undefined ? "" : this.summarize(current);
    }
    const fields = this.#fields();
    const engage = () => {
      this.#speaks = true;
    };
    this.#stage.setAspect(this.aspect());
    this.#stage.canvas.ariaLabel = this.heading();

    const alert = html`<div class="alert" part="alert" role="alert">
      <p><b>${words.failed}</b></p><p lang="en">${this.error}</p></div>`;
    if (this.unsupported) return html`<div class="figure"><slot></slot>${alert}</div>`;
    // HTML ignores the slash of `<fogwalk-search/>`, so the slot may hold the rest of the page.
    return html`<div class="figure" role="group" lang=${this.#language} aria-label=${this.heading()}
      @keydown=${keepKey} @keyup=${keepKey} @keypress=${keepKey} @focusin=${engage} @click=${engage}>
      ${this.header()}
      <div class="picture">${this.#stage.element}${this.error === undefined ? nothing : alert}
        <p class="summary" aria-live=${this.#speaks ? "polite" : "off"}>${this.#summary}</p></div>
      ${this.#controls(fields.length > 0)}
      ${this.#settingsOpen ? this.#settings(fields) : nothing}
      <div class="notes" part="notes">${this.notes(current)}</div></div><slot class="rest"></slot>`;
  }

  get #settingsOpen(): boolean {
    return this.#settingsToggled ?? this.flag("settings");
  }

  #fields(): Field[] {
    const seed = { name: "seed", label: this.say(figureMessages).seed };
    return this.isRandom() ? [...this.fields(), seed] : this.fields();
  }

  #controls(hasSettings: boolean): TemplateResult {
    const { player, playing } = this.playback;
    const length = player?.timeline.length ?? 1;
    const frame = Math.min(player?.target ?? 0, length);
    // Short seeds are easy to note down.
    const otherSeed = () =>
      1 + ((Number(this.configuration.values.seed) + Math.floor(Math.random() * 9998)) % 9999);
    return controlRow(
      {
        playing,
        disabled: this.error !== undefined,
        frame,
        length,
        evenFrames: this.evenFrames(),
        position: `${frame} / ${length}`,
        settingsOpen: hasSettings ? this.#settingsOpen : undefined,
        toggle: () => (playing ? this.pause() : this.play()),
        step: () => this.step(),
        seek: (target) => this.seek(target),
        restart: () => this.restart(0),
        newSeed: this.isRandom() ? () => this.configure({ seed: otherSeed() }) : undefined,
        toggleSettings: () => {
          this.#settingsToggled = !this.#settingsOpen;
          this.requestUpdate();
        },
      },
      this.say(figureMessages),
    );
  }

  #settings(fields: readonly Field[]): TemplateResult {
    const entries = fields.map((field) => this.setting(field));
    return html`<div class="settings" part="settings">${entries}</div>`;
  }

  /** One field of the settings, which a figure may also put in its header. */
  protected setting(field: Field): TemplateResult {
    const { values, preset } = this.configuration;
    const { name } = field;
    const option = this.option(name);
    const value = name === "preset" ? preset : values[name];
    const written = value === undefined || typeof value === "function" ? undefined : value;
    return settingsField(field, {
      option,
      text:
        field.current ??
        this.getAttribute(attributeName(name)) ??
        (written === undefined ? undefined : formatAttribute(option, written)),
      placeholder: this.say(figureMessages).automatic,
      change: (text) => this.changeSetting(name, text),
    });
  }
}
