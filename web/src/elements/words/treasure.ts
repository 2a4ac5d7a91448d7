import { messages } from "./language.js";

export const treasureMessages = messages(
  {
    heading: "Treasure hunt",
    view: "View",
    views: { finds: "Circle or ellipse", steps: "Old or new mean", game: "Dig in the fog" },
    finds: "finds",
    find: (number: number) => `Find ${number}`,
    addFind: "Add a find",
    mean: "mean",
    missed: "missed",
    groundToDig: "area to dig",
    meanCircle: "mean-distance circle",
    enclosingCircle: "enclosing circle",
    ellipse: "2σ ellipse",
    holds: (inside: number, count: number) => `holds ${inside} of ${count}`,
    axisRatio: "axis ratio",
    longAxis: "long axis",
    angle: "angle",
    fromOld: "from the old mean",
    fromNew: "from the new mean",
    oldMean: "old mean",
    newMean: "new mean",
    best: "best samples",
    ranked: (rank: number) => `sample of rank ${rank}`,
    learningRate: "learning rate",
    reader: "you",
    cmaes: "CMA-ES",
    treasure: "treasure",
    digHere: "Dig anywhere",
    digs: "digs",
    digsLeft: "digs left",
    reading: "reading",
    bestReading: "best reading",
    story: {
      finds:
        "Treasure turned up here. Where should we dig next? Drag a find, click the map to add one, or double-click one to remove it.",
      mean: "The mean of the finds is the centre of our search. How far around it should we dig?",
      meanCircle: (missed: number, count: number) =>
        `A circle at the finds’ mean distance from the centre misses ${missed} of the ${count}.`,
      enclosingCircle:
        "A circle that holds them all reaches as far in every direction, even where nothing was found.",
      axes: "The covariance has two axes: the direction in which the finds spread most, and the one across it. Each arrow is one standard deviation, σ.",
      ellipse: (inside: number, count: number, percent: string) =>
        `The 2σ ellipse holds ${inside} of ${count} in ${percent}% of the large circle’s area. Each find shows its distance in σ, the Mahalanobis distance.`,
      flat: (single: boolean): string =>
        single
          ? "One place has no spread, so the ellipse is a point. Add another find."
          : "The finds lie on a line, so the ellipse is flat: a search from it could never leave that line.",
      steps:
        "The best samples of the dotted cloud moved its mean. Which steps should shape the next cloud: those from the old mean, or from the new?",
      repeated: (generation: number) =>
        `Generation ${generation} with the same steps. From the old mean the cloud stretches the way it moved. From the new one it sees only their scatter, and shrinks.`,
      dig: "Treasure is buried in this field. Each hole gives a reading, which is lower the warmer you are. Press play when you are done.",
      watch:
        "Now CMA-ES has as many digs. It knows nothing of yours, and uses only the order of its own readings.",
      revealed: "The readings followed a tilted vein.",
      won: "You came closer than CMA-ES.",
      lost: "CMA-ES came closer than you.",
      unplayed: "Take a new seed, and try to beat CMA-ES.",
    },
  },
  {
    ko: {
      heading: "보물찾기",
      view: "보기",
      views: { finds: "원과 타원", steps: "이전 평균과 새 평균", game: "안개 속 발굴" },
      finds: "발견 지점",
      find: (number) => `발견 지점 ${number}`,
      addFind: "발견 지점 추가",
      mean: "평균",
      missed: "놓침",
      groundToDig: "파야 할 넓이",
      meanCircle: "평균 거리의 원",
      enclosingCircle: "모두 담는 원",
      ellipse: "2σ 타원",
      holds: (inside, count) => `${count}개 중 ${inside}개`,
      axisRatio: "축 비율",
      longAxis: "긴 축",
      angle: "각도",
      fromOld: "이전 평균 기준",
      fromNew: "새 평균 기준",
      oldMean: "이전 평균",
      newMean: "새 평균",
      best: "상위 표본",
      ranked: (rank) => `${rank}위 표본`,
      learningRate: "학습률",
      reader: "나",
      cmaes: "CMA-ES",
      treasure: "보물",
      digHere: "아무 곳이나 파 보세요",
      digs: "판 횟수",
      digsLeft: "남은 횟수",
      reading: "측정값",
      bestReading: "최저 측정값",
      story: {
        finds:
          "여기서 보물이 나왔습니다. 다음에는 어디를 팔까요? 지점을 끌어 옮기고, 지도를 눌러 추가하고, 두 번 눌러 지울 수 있습니다.",
        mean: "발견 지점의 평균이 탐색의 중심입니다. 주변을 어디까지 파야 할까요?",
        meanCircle: (missed, count) =>
          `중심까지의 평균 거리로 그린 원은 ${count}개 중 ${missed}개를 놓칩니다.`,
        enclosingCircle: "모두 담는 원은 아무것도 나오지 않은 방향으로도 똑같이 뻗습니다.",
        axes: "공분산에는 두 축이 있습니다. 가장 넓게 퍼진 방향과 그에 수직인 방향입니다. 화살표의 길이는 표준편차 σ입니다.",
        ellipse: (inside, count, percent) =>
          `2σ 타원은 큰 원 넓이의 ${percent}%로 ${count}개 중 ${inside}개를 담습니다. 숫자는 σ 단위의 거리, 곧 마할라노비스 거리입니다.`,
        flat: (single) =>
          single
            ? "한 지점에는 퍼짐이 없어 타원이 점이 됩니다. 지점을 추가해 보세요."
            : "지점들이 한 직선 위에 있어 타원이 납작합니다. 탐색은 이 직선을 벗어날 수 없습니다.",
        steps:
          "점선 분포의 상위 표본이 평균을 옮겼습니다. 다음 분포의 모양은 어느 평균에서 잰 걸음으로 정해야 할까요?",
        repeated: (generation) =>
          `같은 걸음으로 ${generation}세대. 이전 평균에서 재면 분포가 움직인 방향으로 늘어납니다. 새 평균에서 재면 흩어짐만 보여 줄어듭니다.`,
        dig: "이 들판에 보물이 묻혀 있습니다. 팔 때마다 측정값이 나오며, 낮을수록 가깝습니다. 끝나면 재생을 누르세요.",
        watch: "이제 CMA-ES가 같은 횟수만큼 팝니다. 내 결과는 모른 채 자기 측정값의 순위만 씁니다.",
        revealed: "측정값은 기울어진 광맥을 따르고 있었습니다.",
        won: "CMA-ES보다 더 가까이 갔습니다.",
        lost: "CMA-ES가 더 가까이 갔습니다.",
        unplayed: "새 시드로 CMA-ES에 도전해 보세요.",
      },
    },
    ja: {
      heading: "宝探し",
      view: "表示",
      views: { finds: "円と楕円", steps: "旧平均と新平均", game: "霧の中を掘る" },
      finds: "発見地点",
      find: (number) => `発見地点${number}`,
      addFind: "発見地点を追加",
      mean: "平均",
      missed: "範囲外",
      groundToDig: "掘る面積",
      meanCircle: "平均距離の円",
      enclosingCircle: "すべてを含む円",
      ellipse: "2σ楕円",
      holds: (inside, count) => `${count}個中${inside}個`,
      axisRatio: "軸比",
      longAxis: "長軸",
      angle: "角度",
      fromOld: "旧平均から",
      fromNew: "新平均から",
      oldMean: "旧平均",
      newMean: "新平均",
      best: "上位の標本",
      ranked: (rank) => `${rank}位の標本`,
      learningRate: "学習率",
      reader: "あなた",
      cmaes: "CMA-ES",
      treasure: "宝",
      digHere: "好きな場所を掘ってください",
      digs: "掘る回数",
      digsLeft: "残り回数",
      reading: "測定値",
      bestReading: "最小の測定値",
      story: {
        finds:
          "ここで宝が見つかりました。次はどこを掘りますか。地点はドラッグで移動、地図のクリックで追加、ダブルクリックで削除できます。",
        mean: "発見地点の平均が探索の中心です。周りをどこまで掘ればよいでしょうか。",
        meanCircle: (missed, count) =>
          `中心からの平均距離で描いた円は、${count}個中${missed}個を逃します。`,
        enclosingCircle: "すべてを含む円は、何も出なかった方向にも同じだけ広がります。",
        axes: "共分散には二つの軸があります。最も広がる方向と、それに直交する方向です。矢印の長さは標準偏差σです。",
        ellipse: (inside, count, percent) =>
          `2σ楕円は大きい円の${percent}%の面積で${count}個中${inside}個を含みます。数字はσ単位の距離（マハラノビス距離）です。`,
        flat: (single) =>
          single
            ? "一地点には広がりがないため、楕円は点になります。地点を追加してください。"
            : "地点が一直線上にあるため、楕円はつぶれます。探索はこの直線から出られません。",
        steps:
          "点線の分布の上位標本が平均を動かしました。次の分布の形は、どちらの平均から測った歩みで決めるべきでしょうか。",
        repeated: (generation) =>
          `同じ歩みで${generation}世代。旧平均から測ると分布は進んだ方向に伸びます。新平均から測るとばらつきしか見えず、縮みます。`,
        dig: "この野原に宝が埋まっています。掘るたびに測定値が出て、小さいほど宝に近づいています。終わったら再生を押してください。",
        watch:
          "次はCMA-ESが同じ回数だけ掘ります。あなたの結果は知らず、自分の測定値の順位だけを使います。",
        revealed: "測定値は傾いた鉱脈に沿っていました。",
        won: "あなたのほうが近づきました。",
        lost: "CMA-ESのほうが近づきました。",
        unplayed: "新しいシードでCMA-ESに挑んでみましょう。",
      },
    },
  },
);

export type TreasureWords = typeof treasureMessages.en;
