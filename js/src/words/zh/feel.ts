// The words of Ask for a feel, in Simplified Chinese.
import type * as en from "../en/feel";

export const feel: typeof en.feel = {
  title: "说出想要的手感",
  deals: ["每局约", "次发币，"],
  chains: ["每", "次一个连锁"],
  find: "寻找规则",
  apply: "应用",
  stop: "停止搜索",
  dismiss: "保留我的规则",
  phases: {
    idle: ["说出想要的手感，", "看滑块自己找到它。"],
    searching: ["正在搜索…", "你可以继续玩。"],
    met: ["已找到：", ""],
    nearest: ["只能接近：", ""],
    adjusted: ["你已调整。", "尚未生效。"],
    applied: ["已应用。", "撤销即可恢复。"],
    failed: ["", ""],
  },
  alreadySo: "现在就是：",
  needsLab: "按手感找规则。",
  who: "规则要适合谁",
  forBeginners: "给新手",
  forExperts: "给高手",
  forTheOther: "给另一个机器人",
  waiting: "正在等待其他任务结束。",
  ranges: (deals, chains) => `请输入整数：${deals.join(" 到 ")}，以及 ${chains.join(" 到 ")}。`,
  measured: (deals, every) =>
    `${deals === null ? "对局很长" : `${deals} 次发币`}，${every ? `每 ${every} 次一个连锁` : "没有连锁"}`,
};
