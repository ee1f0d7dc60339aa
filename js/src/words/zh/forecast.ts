// The words of the forecast, in Simplified Chinese.
import type * as en from "../en/forecast";
import { number } from "./numbers";

export const forecast: typeof en.forecast = {
  title: "预测",
  preview: "预览",
  bot: "与新手对照的机器人",
  budget: (moves) => `机器人每轮走 ${moves} 步`,
  bots: { random: "随机", tidy: "新手", planner: "规划", expert: "高手", master: "大师" },
  alone: "只看新手",
  deal: "发币",
  scoreTitle: "得分",
  scoreDetail: "中位数及中间 80%",
  alive: "仍在进行",
  scoreChart: "每次发币时的得分：中位数及中间 80% 的对局",
  aliveChart: "每次发币时仍在进行的对局比例",
  start: "起始规则",
  you: "你",
  youAt: (score, deal) => `你：第 ${number(deal)} 次发币，${number(score)} 分`,
  simulating: "正在模拟……",
  waiting: "其他任务结束后即开始预测。",
  stale: "其他任务正在运行，这可能不是当前所示规则的预测。",
  score: (score) => `${number(score)} 分`,
  against: (change, rules) => `（比${rules} ${change}）`,
  lasts: (deals) => `，${deals} 次发币`,
  was: (deals) => `（原为 ${deals}）`,
  games: (games) => ` · ${number(games)} 局`,
};
