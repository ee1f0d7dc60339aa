// The words of Review, in Simplified Chinese.
import type * as en from "../en/review";
import { number } from "./numbers";

const MEDALS = { bronze: "铜牌", silver: "银牌", gold: "金牌", diamond: "钻石" };

export const review: typeof en.review = {
  title: "对局复盘",
  leave: "返回",
  working: "正在查看每个回合…",
  firstTime: "第一次复盘可能要先编译机器人，会慢一些。",
  accuracy: "准确度",
  praise: (good, all, chain) => {
    const feat = chain > 1 ? `，还打出了 ${chain} 连锁` : "";
    const turns = `你走了 ${number(all)} 个回合`;
    return `${turns}${good ? `，其中 ${number(good)} 个走得很好` : ""}${feat}。`;
  },
  nextTime: "下次试试：",
  takeaways: {
    deal: "没有好的走法时，直接发币。",
    chain: "多找连锁。合成 1 之前先把 2 聚好，让它们跟着合成。",
    merge: "发币之前，看看剩下的步数还能不能完成一次合成。",
    points: "有得选时，先合成更高级的硬币。",
    setup: "留一个差一点就能合成的槽，让之后的合成引发连锁。",
    wait: "别急着合成。先整理，也许就能引发连锁。",
    groups: "用多余的步数把相同的硬币聚到一起。",
    empty: "能腾空一个槽就腾空，之后才有地方周转。",
    shape: "比一比发币前你的托盘和更好走法的托盘。",
  },
  inTurns: (turns) => `本局有 ${number(turns)} 个回合用得上。`,
  judgedBy: {
    master: "由最强的机器人“大师”评判，它自己的走法为 100。",
    ownMaster: "由你的大师评判，它自己的走法为 100。",
  },
  lookingCloser: "这是初步估计…",
  quickLook: "准确度为近似值。",
  points: (score) => `${number(score)} 分。`,
  toMedal: (score, more, medal) =>
    `${number(score)} 分，距${MEDALS[medal]}还差 ${number(more)} 分。`,
  ofExpert: (score, percent) =>
    `${number(score)} 分，是高手通常得分的${percent < 1 ? "不到 1" : ` ${number(percent)}`}%。`,
  totalLuck: (luck) =>
    luck
      ? `总的来说，发币让你${luck > 0 ? "多得" : "少得"}约 ${number(Math.abs(luck))} 分。`
      : "总的来说，运气不好不坏。",
  caveats: {
    unlimited: "本局不限步数，大师按每次发币 4 步计算。",
    changed: "改动规则或洗牌的回合，从改动之后算起。",
    long: "只复盘前 200 次发币。",
    unfinished: "最后一个回合由大师走完。",
  },
  costliest: "损失最大的回合",
  checking: "正在寻找损失最大的回合…",
  pages: { overview: "总览", turn: "查看每个回合" },
  unplayed: "还没有走过一步，没有可以点评的内容。",
  flawless: "没有明显失分的回合，走得漂亮！",
  loss: (percent) => `−${number(percent)}%`,
  deal: (deal) => `第 ${deal} 回合`,
  score: (points) => `得分 ${number(points)}`,
  grades: {
    best: "最佳",
    good: "不错",
    unsure: "难说",
    slip: "小误",
    mistake: "可惜",
    blunder: "错失良机",
  },
  reasons: {
    deal: () => "保持原样反而更好。",
    chain: (count) => `这里本有一个 ${count} 连锁。`,
    merge: (count) => `本可以多合成 ${count} 次。`,
    points: (count) => `换一种合成能立刻多得 ${number(count)} 分。`,
    setup: () => "本可以为之后的连锁做好准备。",
    wait: () => "可以先整理，不必急着合成。",
    groups: (count) => `本可以让硬币少分成 ${count} 段。`,
    empty: (count) => `本可以腾空 ${count} 个槽。`,
    shape: () => "硬币本可以摆得更适合下一次发币。",
  },
  cost: (percent) => `这损失了局面价值的约 ${number(percent)}%。`,
  unsure: "大师的走法也许更好，但还不能确定。",
  likeTheMaster: "大师也没有明显更好的走法。",
  closeCall: "大师另有走法，但两者相差不大。",
  dealLuck: (luck, isNextShown) => {
    const deal = isNextShown ? "预告的下次发币" : "这次发币";
    return luck
      ? `${deal}${luck > 0 ? "走运：+" : "不走运：−"}${number(Math.abs(luck))}`
      : `${deal}运气一般。`;
  },
  lines: { played: "你的走法", better: "更好的走法" },
  otherWay: "大师的走法",
  watch: "演示",
  dealt: "不移动",
  tryAgain: "再试一次",
  yourTurn: "重走这一回合。",
  left: (moves) =>
    moves === 0
      ? "步数已用完，看看结果如何。"
      : `在托盘上移动硬币${moves ? `，还剩 ${moves} 步` : ""}。原对局不受影响。`,
  undo: "撤销",
  stopTrying: "不试了",
  showBetter: "看更好的走法",
  handIn: "比一比",
  comparing: "正在比较…",
  moods: { found: "找到了！", better: "有进步！", same: "差不多。", worse: "不是这样。" },
  overPlayed: (gain) =>
    gain
      ? `比对局中的走法${gain > 0 ? "好" : "差"}约 ${number(Math.abs(gain))}%。`
      : "与对局中的走法相当。",
  overBest: (lead) =>
    lead < 0
      ? `还有 ${number(-lead)}% 可以争取。`
      : lead > 0
        ? `甚至比推荐的走法还好 ${number(lead)}%。`
        : "与推荐的走法不相上下。",
  bars: "每回合的准确度",
  showLuck: "看运气",
  hideLuck: "看准确度",
  luckBars: "每次发币的运气",
  stepBack: "上一步",
  stepForward: "下一步",
  play: "播放",
  pause: "暂停",
};
