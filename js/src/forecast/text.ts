import type { Language } from "../ui/language";

export const count = (value: number): string => value.toLocaleString("en");

const ENGLISH = {
  title: "Forecast",
  bot: "Bot",
  moves: "Moves a deal",
  bots: { random: "random", tidy: "tidy", planner: "planner" },
  deal: "Deal",
  score: "Score",
  scoreDetail: "median, middle 80%",
  alive: "Still playing",
  scoreChart: "Score at each deal: the median and the middle 80% of games",
  aliveChart: "Share of games still playing at each deal",
  current: "These rules",
  preview: "Preview",
  baseline: "Default",
  you: "You",
  youAt: (score: number, deal: number) => `You: ${count(score)} at deal ${count(deal)}`,
  botAt: (score: number) => ` (bot ${count(score)})`,
  simulating: (games: number) => `Playing ${count(games)} games… The first time takes longest.`,
  waiting: "The forecast starts when the kernel is free.",
  install: "The forecast needs the lab. In the project's folder, run this and restart the kernel:",
  games: (games: number, all: number) =>
    games < all ? `First ${count(games)} games: ` : `${count(games)} games: `,
  median: (score: number) => `median score ${count(score)}`,
  byDeal: (deal: number) => ` by deal ${deal}`,
  against: (change: string) => ` (${change} vs default)`,
  usually: (value: number) => ` (default ${count(value)})`,
  lasts: (deals: number) => `, median length ${deals} ${deals === 1 ? "deal" : "deals"}`,
  capped: (games: number) => `; ${count(games)} still playing`,
  stop: ".",
};

export type Words = typeof ENGLISH;

const CHINESE: Words = {
  title: "预测",
  bot: "机器人",
  moves: "每轮步数",
  bots: { random: "随机", tidy: "整理", planner: "规划" },
  deal: "发币",
  score: "得分",
  scoreDetail: "中位数及中间 80%",
  alive: "仍在进行",
  scoreChart: "每次发币时的得分：中位数及中间 80% 的对局",
  aliveChart: "每次发币时仍在进行的对局比例",
  current: "当前规则",
  preview: "预览",
  baseline: "默认规则",
  you: "你",
  youAt: (score, deal) => `你：第 ${count(deal)} 次发币，${count(score)} 分`,
  botAt: (score) => `（机器人 ${count(score)}）`,
  simulating: (games) => `正在模拟 ${count(games)} 局……首次运行最慢。`,
  waiting: "内核空闲后即开始预测。",
  install: "预测需要实验室组件。请在项目文件夹中运行以下命令，然后重启内核：",
  games: (games, all) => `${games < all ? "前 " : ""}${count(games)} 局：`,
  median: (score) => `得分中位数 ${count(score)}`,
  byDeal: (deal) => `，截至第 ${deal} 次发币`,
  against: (change) => `（比默认 ${change}）`,
  usually: (value) => `（默认 ${count(value)}）`,
  lasts: (deals) => `，发币次数中位数 ${deals}`,
  capped: (games) => `；${count(games)} 局仍在进行`,
  stop: "。",
};

export const WORDS: Record<Language, Words> = { en: ENGLISH, zh: CHINESE };
