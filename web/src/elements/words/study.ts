import { messages } from "./language.js";

export const studyMessages = messages(
  {
    heading: "A study over many seeds",
    prompt: (seeds: number) => `Press play to run ${seeds} seeds`,
    toSucceed: "evaluations to succeed",
    finalValue: "final value",
    steps: "steps",
    cost: "cost J",
    success: "success",
    medians: "medians",
    legend: "Lines are medians, and bands hold the middle half of the seeds.",
    sweepLegend:
      "Bars hold the middle half of the seeds. Each median has its success rate below it.",
    seedsDone: "seeds",
    leads: (name: string) => `${name} is ahead.`,
    options: {
      dimension: "Dimension",
      noise: "Noise",
      maxEvaluations: "Budget",
      seeds: "Seeds",
    } as Record<string, string>,
    no: "no",
    yes: "yes",
  },
  {
    ko: {
      heading: "여러 시드에 걸친 비교",
      prompt: (seeds) => `재생을 누르면 시드 ${seeds}개를 실행합니다`,
      toSucceed: "성공까지의 평가 횟수",
      finalValue: "최종 값",
      steps: "스텝",
      cost: "비용 J",
      success: "성공률",
      medians: "중앙값",
      legend: "선은 중앙값이고, 띠는 시드의 가운데 절반입니다.",
      sweepLegend: "막대는 시드의 가운데 절반입니다. 중앙값 아래는 성공률입니다.",
      seedsDone: "시드",
      leads: (name) => `선두: ${name}.`,
      options: {
        dimension: "차원",
        noise: "잡음",
        maxEvaluations: "예산",
        seeds: "시드 수",
      },
      no: "아니요",
      yes: "예",
    },
    ja: {
      heading: "多数のシードでの比較",
      prompt: (seeds) => `再生すると${seeds}個のシードを実行します`,
      toSucceed: "成功までの評価回数",
      finalValue: "最終値",
      steps: "ステップ",
      cost: "コスト J",
      success: "成功率",
      medians: "中央値",
      legend: "線は中央値、帯はシードの中央の半数です。",
      sweepLegend: "棒はシードの中央の半数です。中央値の下は成功率です。",
      seedsDone: "シード",
      leads: (name) => `首位：${name}。`,
      options: {
        dimension: "次元",
        noise: "ノイズ",
        maxEvaluations: "予算",
        seeds: "シード数",
      },
      no: "いいえ",
      yes: "はい",
    },
  },
);

/** With the words that it shares with the search and control figures. */
export type StudyWords = Record<"evaluations" | "target" | "effective", string> &
  typeof studyMessages.en;
