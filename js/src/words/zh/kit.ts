// The words that all views share, in Simplified Chinese.
import type * as en from "../en/kit";

export const tag = "zh-Hans";

export const loader: typeof en.loader = {
  failed: "Coin Rush 未能启动。请重新运行此单元格。",
  waiting: "正在等待内核发送游戏。如果没有单元格在运行，请重新运行此单元格。",
};

export const kernel: typeof en.kernel = {
  busy: "内核正忙。正在运行的单元格结束后即可继续。",
  silent: "内核仍然繁忙。如果内核已重启，请重新运行此单元格。",
  gone: "内核已停止或重启。请重新运行此单元格以继续游戏。",
  error: "Python 出错了",
};

export const loaderOnSite: typeof en.loader = {
  failed: "Coin Rush 未能启动。请刷新页面。",
  waiting: "正在加载游戏…",
};

export const kernelOnSite: typeof en.kernel = {
  busy: "请稍候…",
  silent: "等待的时间有点长。如果仍无反应，请刷新页面。",
  gone: "游戏已停止。请刷新页面以继续。",
  error: "出了点问题",
};

export const earlier: typeof en.earlier = {
  title: "之前的对局",
  takeBack: "找回之前的对局",
  close: "暂时不用",
  summary: (score, amount, unit) =>
    `${amount} ${unit === "actions" ? "步" : "次搜索"}，${score.toLocaleString("en")} 分`,
};

export const shell: typeof en.shell = {
  fullScreen: "全屏",
  leaveFullScreen: "退出全屏",
};
