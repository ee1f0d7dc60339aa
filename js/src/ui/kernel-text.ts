import type { Health } from "../bridge/link";
import type { Language } from "./language";

/** What every view says when Python doesn't answer, or fails. */
export const KERNEL_TEXT: Record<Language, Record<Exclude<Health, "ready"> | "error", string>> = {
  en: {
    busy: "The kernel is busy. Play goes on when the running cell ends.",
    silent: "The kernel is still busy. If it was restarted, run the cell again.",
    gone: "The kernel has stopped or restarted. Run the cell again to play.",
    error: "Python raised an error",
  },
  zh: {
    busy: "内核正忙。正在运行的单元格结束后即可继续。",
    silent: "内核仍然繁忙。如果内核已重启，请重新运行此单元格。",
    gone: "内核已停止或重启。请重新运行此单元格以继续游戏。",
    error: "Python 出错了",
  },
};
