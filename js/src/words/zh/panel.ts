// The words of the panel's Undo and Share, and of its editors of tables, in Simplified Chinese.
import type * as en from "../en";
import { number } from "./numbers";

export const panel: typeof en.panel = {
  undo: "撤销上一次改动",
  share: "分享",
  shareHelp: "复制一个使用这套规则的挑战",
  close: "关闭",
  copied: { link: "链接已复制", code: "代码已复制" },
  blocked: { link: "请复制这个链接", code: "请复制这段代码" },
  howToPlay: {
    link: (seed) => `打开链接即可按这套规则游玩，种子为 ${seed}。`,
    code: (seed) => `这是使用这套规则的挑战，种子为 ${seed}。在任意棋盘的“+”中粘贴即可游玩。`,
  },
};

export const tables: typeof en.tables = {
  standard: "标准",
  backToStandard: (name) => `${name}：恢复标准规则`,
  wholeNumber: (most) => `请输入 0 到 ${number(most)} 的整数。`,
  waiting: "正在等待其他任务结束。",

  curve: {
    title: "难度曲线",
    byLevel: "按等级",
    yourLevel: (level) => `你在第 ${level} 级`,
    deals: "发币",
    coins: "每次发币枚数",
    withDealSize: (size) => `含发币量 ×${size}`,
    shares: "面值占比",
    slots: "开放币槽",
    slotsAt: (level, slots) => `第 ${level} 级 ${slots} 个`,
    slotsHelp: "拖动即可绘制。也可用方向键选择等级并增减币槽。",
    bandHelp: "点按选择一段，上下拖动即可调整。",
    levels: (first, last) => {
      if (last === undefined) return first === 1 ? "所有等级" : `第 ${first} 级起`;
      return first === last ? `第 ${first} 级` : `第 ${first}–${last} 级`;
    },
    bandStart: (band) => `第 ${band} 段的起始等级`,
    split: "添加一段",
    remove: "删除这一段",
    stacks: "每次叠数",
    stackSize: "每叠枚数",
    ends: {
      fewest_stacks: "每次叠数，至少",
      most_stacks: "每次叠数，至多",
      smallest_stack: "每叠枚数，至少",
      largest_stack: "每叠枚数，至多",
    },
    percentOf: (tier, andUp) => `面值 ${tier}${andUp ? " 及以上" : " "}的百分比`,
    dealtAsTop: (top) => `按最高面值 ${top} 发出`,
  },

  rules: "自定规则",
  names: { points: "得分", minted: "新币", extra_moves: "额外步数", may_stack: "叠放" },
  startFrom: "起点",
  edited: "你的表格",
  handMade: "你的表格取代了标准规则。",
  ideas: {
    squares: "步数的平方",
    chains_only: "只算连锁",
    high_tiers: "高面值高分",
    rich_then_poor: "先多后少",
    bank_early: "提前入账",
    growing: "越高越多",
    every_merge: "每次合成",
    long_chains: "长连锁",
    big_merges: "高面值",
    small_on_large: "小叠大",
    neighbours: "只叠相邻面值",
    no_empty_slots: "禁用空槽",
  },
  tier: (tier) => `面值 ${tier}`,
  step: "连锁",
  onto: "移到",
  emptySlot: "空槽",
  banked: "入账",
  value: "所选格子的值",
  less: "减少",
  more: "增加",
  allow: "允许",
  forbid: "禁止",
  chosen: (cells) => `已选 ${cells} 格。`,
  needsMoveLimit: "这条规则需要步数上限，请在“数值”中设置。",
  unreachable: (tier, step) => `连锁第 ${step} 步不可能合成面值 ${tier}。`,
  topIsBanked: "最高面值合成后总是直接入账。",
  meaning: {
    points: (tier, step, points) =>
      `面值 ${tier} 在连锁第 ${step} 步合成，得 ${number(points)} 分。`,
    minted: (tier, _, coins) =>
      coins
        ? `面值 ${tier} 合成后留下 ${coins} 枚面值 ${tier + 1} 的硬币。`
        : `面值 ${tier} 合成后直接入账，不留新币。`,
    extra_moves: (tier, step, moves) =>
      `面值 ${tier} 在连锁第 ${step} 步合成，可多移动 ${moves} 步。`,
    may_stack: (tier, onto, may) =>
      `面值 ${tier} ${may ? "可以" : "不能"}移到${onto ? `面值 ${onto} 上` : "空槽"}。`,
  },
};
