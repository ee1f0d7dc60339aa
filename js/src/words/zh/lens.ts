// The words of Lens Hunt, in Simplified Chinese.
import type * as en from "../en/lens";

export const lens: typeof en.lens = {
  unsaved: "搜索记录未能保存",
  title: "放大镜寻宝",
  level: "关卡",
  score: "得分",
  misses: "失误",
  missCount: (count, most) => `失误 ${count} 次，最多 ${most} 次`,
  seconds: (seconds) => `${seconds} 秒`,
  cue: ({ cue, hasDimmer }) =>
    `找出${cue.halo ? "带淡淡光晕的" : "这种颜色的"}${hasDimmer ? "最亮" : ""}${
      cue.blink === null ? "" : "闪烁"
    }${cue.shape === "dot" ? "圆点" : "方块"}`,
  teach: {
    mouse: (zoom) => `移动鼠标搜索，放大镜放大 ${zoom} 倍，点击可疑的目标。`,
    touch: (zoom) => `拖动搜索，放大镜放大 ${zoom} 倍，在镜中轻点可疑的目标。`,
    keys: (zoom) => `方向键搜索，放大镜放大 ${zoom} 倍，回车选定，Esc 暂停。`,
  },
  field: "搜索区域。方向键移动放大镜，回车选定，Esc 暂停。",
  levelOf: (level, levels) => `第 ${level} 关，共 ${levels} 关`,
  stakes: (seconds, penalty) => `限时 ${seconds} 秒，点错一次扣 ${penalty} 秒。`,
  paused: "已暂停",
  clockStopped: "计时已停止。",
  start: "开始",
  resume: "继续",
  hit: (points) => `找到了，得 ${points} 分。`,
  miss: "不是这个。",
  endings: { found: "全部找到了！", time: "时间到", misses: "机会用完了" },
  soClose: "就差一点，它就在这里。",
  itWasHere: "它在放大镜所指的位置。",
  grade: "评级",
  tally: (found, levels, misses) => `找到 ${found}/${levels} · 失误 ${misses} 次`,
  again: "再玩一次",
  settings: "设置",
  zoom: "放大倍数",
  lens_radius: "镜片大小",
  noise: "干扰点",
  time: "时间",
  colorblind: "红色盲友好配色",
  appliesLater: "干扰点和时间只影响尚未开始的关卡。",
};
