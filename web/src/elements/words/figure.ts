import { messages } from "./language.js";

export const figureMessages = messages(
  {
    play: "Play",
    pause: "Pause",
    step: "Step",
    frame: "Frame",
    restart: "Restart",
    newSeed: "New seed",
    settings: "Settings",
    seed: "Seed",
    automatic: "automatic",
    handleHint: "Drag it, or use the arrow keys.",
    failed: "This figure cannot run.",
  },
  {
    ko: {
      play: "재생",
      pause: "일시 정지",
      step: "한 단계",
      frame: "프레임",
      restart: "처음부터",
      newSeed: "새 시드",
      settings: "설정",
      seed: "시드",
      automatic: "자동",
      handleHint: "끌거나 화살표 키로 옮기세요.",
      failed: "이 그림을 실행할 수 없습니다.",
    },
    ja: {
      play: "再生",
      pause: "一時停止",
      step: "1ステップ",
      frame: "フレーム",
      restart: "最初から",
      newSeed: "新しいシード",
      settings: "設定",
      seed: "シード",
      automatic: "自動",
      handleHint: "ドラッグするか、矢印キーで動かします。",
      failed: "この図は実行できません。",
    },
  },
);

export type FigureWords = typeof figureMessages.en;
