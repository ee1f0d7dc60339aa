// The words of the site, in Simplified Chinese.
import type * as en from "../en/site";

export const site: typeof en.site = {
  language: "中文",
  games: { rush: "硬币冲刺", sliders: "调整规则", tour: "城市之旅", lens: "放大镜寻宝" },
  notebook: "笔记本",
  loading: "正在加载游戏，首次访问需要的时间最长。",
  slow: "仍在加载。如果网络已断开，请重试。",
  failed: "游戏无法启动。如果再次失败，请把以下内容发给提供链接的人：",
  retry: "重试",
  more: "笔记本和语言",
  close: "关闭",
  about: "整理硬币，合成升级，引发连锁。",
  move: ["移动：", "把槽中最前面的硬币拖到同种硬币上。"],
  chain: ["连锁：", "相同的硬币凑够后合成高一阶的，新币会飞向同类，还可能再次合成。"],
  noServiceWorker:
    "在这里 input() 无法提问，单元格写入的文件（如 autosave=）也不会出现在文件列表中。" +
    "如需这些功能，请在单独的标签页中通过 HTTPS 打开本站。",
  badCode: "无法读取链接中的挑战码，已为你打开普通对局。",
  storage: "此浏览器没有保存你的对局和分数。关闭标签页之前仍可继续游玩。",
};
