// The words of the board, in Simplified Chinese.
import type * as en from "../en/board";
import { number } from "./numbers";

const METALS: Record<string, string> = {
  copper: "铜币",
  silver: "银币",
  gold: "金币",
  blue: "蓝币",
  green: "绿币",
  purple: "紫币",
  red: "红币",
  teal: "青币",
  rose: "粉币",
  black: "黑币",
};

export const goal: typeof en.goal = {
  mint: (coins, tier) => `合成出 ${coins} 枚 ${tier} 阶硬币`,
  chain: (length) => `达成 ${length} 连锁`,
  score: (points) => `得到 ${number(points)} 分`,
  stars: (stars) => `${stars} 颗星，共 3 颗`,
};

export const board: typeof en.board = {
  title: "Coin Rush 硬币冲刺",
  number,
  score: "得分",
  best: "最高分",
  level: "等级",
  nextLevel: "升级所需的合成次数",
  mergesOf: (done, needed) => `已合成 ${done}/${needed}`,
  levelReached: (level) => `等级 ${level}`,
  chainBonus: (multiplier) => (multiplier > 1 ? `连锁 ×${multiplier}` : "连锁"),
  deal: "发币",
  dealAndEnd: "发币并结束",
  tools: {
    undo: "撤销 (U)",
    redo: "重做 (R)",
    shuffle: "洗牌",
    sound: "声音",
    stats: "统计",
    help: "教程",
    new_game: "新游戏",
    my_games: "我的对局",
  },

  metal: (name) => METALS[name] ?? name,
  tier: (tier) => `${tier} 阶硬币`,
  coins: (count, name) => `${count} 枚${name}`,
  room: (free) => (free > 0 ? `余 ${free}` : "已满"),
  roomInBrief: (free) => (free > 0 ? `+${free}` : "已满"),
  slot: (slot, runs, room) =>
    runs.length === 0
      ? `${slot} 号槽：空，${room}。`
      : `${slot} 号槽：最前面是 ${runs.join("，然后是 ")}；${room}。`,
  waiting: "正在等待新硬币。",
  coming: (stacks) => `下次发币会带来 ${stacks.join("，然后是 ")}。`,
  barred: "不能放这里",
  mayNotStack: (moved, onto) => `本局中，${moved}不能${onto ? `放到${onto}上` : "放入空槽"}。`,
  opensAt: (level) => `${level} 级`,
  lifted: (count, name) => `已拿起 ${count} 枚${name}。请选择要放入的槽。`,
  preview: (steps) => (steps > 1 ? `${steps} 连锁！` : "合成！"),
  noMovesInAttempt: "步数用完了。请比一比，或撤销后换一种走法。",
  obstacles: {
    locked: (slot, level) =>
      level
        ? `${slot} 号槽要到等级 ${level} 才解锁。`
        : `${slot} 号槽未解锁，在这套规则下也不会解锁。`,
    full: (slot) => `${slot} 号槽已满。`,
    barred: (slot) => `这些硬币不能放到 ${slot} 号槽。`,
    noMoves: () => "步数用完了。请发币，或撤销后换一种走法。",
    empty: (slot) => `${slot} 号槽是空的。请选择有硬币的槽。`,
  },
  refusals: {
    illegal: "现在不能这样做。",
    stale: "盘面已先发生变化，这一步已退回。",
    tutorial: "还不对。",
    sorted: "硬币已经排好了，这次洗牌不会消耗。",
    noShuffle: "你还没有洗牌。在混搭模式中抽到已有的冰箱贴，就会换成一次洗牌。",
  },
  told: {
    dealt: (coins, slot) => `向 ${slot} 号槽发了 ${coins}。`,
    moved: (coins, source, target) => `已将 ${coins}从 ${source} 号槽移到 ${target} 号槽。`,
    flew: (coins, slot) => `${coins}飞到了 ${slot} 号槽。`,
    merged: (coins, slot, points, multiplier) =>
      `${slot} 号槽合成了 ${coins}，得 ${points} 分${multiplier > 1 ? `，连锁 ${multiplier} 倍` : ""}。`,
    unlocked: (count) => `已解锁 ${count} 个槽。`,
    over: (score) => `游戏结束。得分 ${score}。`,
    undone: "已撤销。",
    saved: (moves) => `保留了 ${moves} 步。`,
    refunded: (moves) => `返还了 ${moves} 步。`,
    stack: (coins, slot) => `${slot} 号槽 ${coins}`,
    nextDeal: (stacks) => `下次发币：${stacks.join("，")}。`,
    shuffled: "已洗牌：硬币按面值排好了。",
    goal: (progress, count, deals) => `目标：${progress}/${count}。还可发币 ${deals} 次。`,
  },

  mechanicsTitle: "特殊规则",
  mechanics: {
    chainBonus: (bonus) =>
      bonus === 1
        ? ["连锁无加成", "连锁中的合成与单独合成得分相同。"]
        : [`连锁 ×${bonus}`, `连锁每多一步，得分就乘以 ${bonus}。`],
    coinsMinted: (coins) => [`合成得 ${coins} 枚`, `每次合成留下 ${coins} 枚高一阶的硬币。`],
    flying: () => ["新币不飞", "新硬币留在原槽。只有在原地凑满，连锁才会继续。"],
    sameTierOnly: () => ["只能叠同阶", "硬币只能移到同阶硬币上，或移入空槽。"],
    chainRefund: () => ["连锁返步", "连锁从第二次合成起，每次为本轮增加一步。"],
    savedMoves: (moves) => [
      `可存 ${moves} 步`,
      `发币时，没用完的步数最多可留 ${moves} 步到下一轮。`,
    ],
    showNextDeal: () => ["发币预告", "半透明的硬币标出下次发币的落点。你的走法可能改变它。"],
  },
  tables: {
    points: ["自定得分", "一次合成的得分，取决于所合成的硬币和它是连锁的第几步。"],
    minted: ["自定新币", "每次合成留下几枚高一阶的硬币。"],
    extraMoves: ["合成加步", "一次合成为本轮增加的步数，取决于所合成的硬币和它是连锁的第几步。"],
    mayStack: ["自定叠放", "哪种硬币（左侧）可以放到哪种硬币（上方）上。"],
    openSlots: ["自定槽数", "从各等级起开放的槽数。"],
    dealTable: ["自定发币", "每次发币的叠数、每叠的枚数，以及各种硬币的概率。"],
  },
  table: {
    heads: {
      step: "第几步 →",
      merged: "合成",
      new: "新硬币",
      onto: "放到 →",
      level: "起始等级",
      slots: "槽数",
      stacks: "叠数",
      size: "枚数",
    },
    empty: "空槽",
    yes: "可以",
    no: "不可以",
  },

  tips: {
    legend: (isTight) =>
      isTight
        ? "槽下的 ×5 +3：前面 5 枚相同，还能放 3 枚。"
        : "槽下的 ×5：最前面有 5 枚相同的硬币。",
    merge: (threshold, stacking) => {
      const places = { any: "别的槽", same: "同阶硬币上或空槽里", own: "亮起的槽里" };
      return `把最前面的硬币拖到${places[stacking]}。${threshold} 枚相同的连在一起即可合成。需要更多硬币时请发币。`;
    },
    noChain: "在这套规则下，合成不会触发连锁。",
    chain: ({ minted, bonus, flies, runs: [fewest, most] }, name = "高一阶的硬币") => {
      const run = fewest === most ? most : `${fewest} ${most - fewest > 1 ? "到" : "或"} ${most}`;
      const result = ["再次合成", "得分翻倍"][bonus - 1] ?? `得分乘以 ${bonus}`;
      return flies
        ? `先留 ${run} 枚${name}等着。${minted === 2 ? "新的一对" : "新硬币"}会飞过去，${result}。`
        : `紧挨着 ${run} 枚${name}合成，即可触发连锁，${result}。`;
    },
    allBarred: "按照规则，这些硬币都不能移动。请发币。",
    mint: (threshold, tier, minted) =>
      `合成 ${threshold} 枚 ${tier - 1} 阶硬币，可得 ${minted} 枚 ${tier} 阶硬币。发出的硬币不计入。`,
    waiting: (lower, name) => `${name}已就位。合成${lower}即可触发连锁。`,
  },
  master: { hint: "大师提示", ask: "请大师提示 (H)", watch: "观看大师游玩", name: "大师" },
  otherBot: { hint: "提示", name: "机器人" },
  hintMove: (hint, source, target) => `${hint}：${source} 号槽到 ${target} 号槽`,
  thinking: "思考中…",
  reasons: {
    chain: (steps, name) => `合成${name}，并触发 ${steps} 连锁。`,
    merge: (count, name) => `凑满 ${count} 枚${name}。`,
    gather: (count, name) => `把 ${count} 枚${name}聚到一起。`,
    setUpChain: (steps) => `为本轮的 ${steps} 连锁做准备。`,
    setUpMerge: (_count, name) => `为本轮合成${name}做准备。`,
    holdBack: (_count, name) => `先布局，${name}留到以后再合成。`,
    wait: (count, name) => `为了让 ${count} 枚${name}就位，等待连锁。`,
    stack: (_count, name) => `把${name}放到高一阶的硬币前面。`,
    makeRoom: () => "腾出一个空槽。",
    shift: (count, name) => `把 ${count} 枚${name}挪到一旁。`,
    uncover: (_count, name) => `露出${name}后面的硬币。`,
    deal: () => "本轮已没有更好的走法，请发币。",
    holdAndDeal: (_count, name) => `请发币，${name}留到以后再合成。`,
    finish: () => "已没有更好的走法，请按“结束”。",
    stuck: () => "所有槽都满了。可以撤销，或发币结束游戏。",
  },
  trayFull: "托盘已满",
  dealEnds: "再发币游戏就会结束。你仍可以撤销。",
  botPlays: (bot, speed) => `${bot}正在游玩，每秒 ${speed} 步。`,
  speed: "机器人的速度",
  stop: "停止",
  close: "关闭",
  abandon: "放弃刚才那一局并开始冲刺吗？",
  keepPlaying: "继续本局",
  noWebgl: "此浏览器不支持 WebGL，无法绘制托盘。请在设置中开启图形加速，或换一个浏览器。",
  problems: { autosave: "游戏未能保存", statistics: "成绩和最高分未能记录" },

  welcome: "第一次玩？",
  offer: "五步即可学会，当前这局会为你保留。",
  showMe: "开始教程",
  skip: "跳过",
  backToGame: "回到本局",
  rulesDiffer: "你的对局规则与教程略有不同。",
  tutorial: {
    move: () => ["移动", "槽中最前面的同种硬币会一起移动。把 2 号槽的两枚 1 拖到 1 号槽。"],
    merge: ({ threshold }) => [
      "合成",
      `${threshold} 枚相同的连在一起会合成高一阶的硬币。把 3 号槽的 1 移到 1 号槽。`,
    ],
    prepare: ({ slots: [made = [], waiting = []] }) => [
      "布置连锁",
      `把新得到的 2 移到 2 号槽，让 ${made.length + waiting.length} 枚在那里等着。`,
    ],
    chain: () => ["连锁", "把 5 号槽的 1 移到 4 号槽凑满。合成的新硬币会飞向等着的 2。"],
    deal: ({ chain, moveLimit }) => [
      "发币",
      `这就是连锁${chain && chain.bonus > 1 ? `：第二次合成得分 ×${chain.bonus}` : ""}。现在按“发币”获得更多硬币${moveLimit ? `和新的 ${moveLimit} 步` : ""}。`,
    ],
    done: ({ dealsLeft }) => [
      "可以开始了",
      `${dealsLeft === null ? "" : "发币次数用完，或"}托盘已满时再发币，游戏就会结束。`,
    ],
  },

  tryPuzzles: "谜题",
  tryRush: "玩冲刺",
  rushMerges: (threshold) => `在谜题和冲刺中，${threshold} 枚即可合成。`,

  finish: "结束",
  turn: {
    label: "剩余步数",
    moves: (left, extra = 0) => `还剩 ${left} 步${extra > 0 ? `，其中 ${extra} 步是额外的` : ""}。`,
    saved: (moves) => `保留 +${moves} 步`,
    refunded: (moves) => `+${moves} 步`,
    deal: (deal) => `第 ${deal} 轮`,
    deals: (left) => `还可发币 ${left} 次`,
    tip: (moves, threshold, canEarnMoves) =>
      `${threshold} 枚相同的连在一起即可合成。每次发币后可走 ${moves} 步${canEarnMoves ? "，另加赚到的步数" : ""}，这几步可以随意撤销。`,
    last: "最后一轮",
    finish: "不会再有新硬币了。尽量得分，然后按“结束”。",
  },
  menu: {
    again: ["同样规则再来", "换一个种子"],
    challengeAgain: ["重玩本挑战", "从第一轮开始"],
    rush: ["冲刺", "每轮四步，约五分钟"],
    endless: ["无尽", "想走几步就走几步"],
    leaves: "开始新游戏会放弃当前这一局。",
    challengeWaits: "之后可以从托盘一角找回这局挑战。",
    dailyWaits: "今日冲刺会为你保留。",
    paste: "粘贴代码",
    open: "打开",
    faults: {
      none: "这不是代码。代码以 RUSH- 开头。",
      short: "代码不完整，请全部复制。",
      damaged: "代码已损坏，请重新复制。",
      newer: "这个代码来自更新版本的 Coin Rush。",
      large: "代码太长了。",
      several: "一次只能粘贴一个代码。",
      kind: "这是另一种代码。",
    },
  },
  daily: {
    name: "今日冲刺",
    title: (date) => `每日挑战 ${date}`,
    fresh: "所有人同一局冲刺，只计第一次",
    left: (score) => `从 ${score.toLocaleString("zh")} 分继续`,
    done: (score) => `已完成：${score.toLocaleString("zh")} 分。可再练习`,
    streak: (days) => `连续 ${days} 天`,
    counted: (days) => `这就是当天的成绩${days > 1 ? `，已连续 ${days} 天！` : "。"}`,
    practice: "本局是练习：只有当天的第一次才计入成绩。",
    practiceTag: "练习",
  },
  today: {
    title: "今日",
    date: (date) =>
      date.toLocaleDateString("zh", { weekday: "long", month: "short", day: "numeric" }),
    puzzle: "今日谜题",
    puzzleAbout: (moves, grade, tries) =>
      `${moves} 步找出连锁。${tries > 0 ? `已试 ${tries} 次` : `难度 ${grade}/7`}`,
    streakNote: (streak, isKept) =>
      isKept
        ? "今天已计入，明天再来。"
        : `完成任意一项，即可${streak > 0 ? "延续" : "开始"}连续记录。`,
    abandon: "放弃刚才那一局，开始今日冲刺？",
  },
  course: {
    title: "谜题课程",
    list: "课程",
    progress: (solved, all) =>
      solved === 0
        ? `从这里开始：${all} 道小题，每题一个思路`
        : solved < all
          ? `每题一个思路。已解开 ${solved}/${all}`
          : "已全部解开。可查看星级，或挑战更多谜题",
    stars: (stars, all) => `已得 ${stars}/${all} 颗星。不用提示、一次解开可得三颗。`,
    more: "更多谜题",
    solved: (solved) => `已解开 ${number(solved)} 题`,
  },
  puzzle: {
    daily: (date) => `每日谜题 ${date}`,
    inCourse: (number, all) => `谜题 ${number}/${all}`,
    homeMade: "谜题",
    numbered: (number) => `谜题 ${number}`,
    task: (target, moves) => `${moves} 步之内得到 ${number(target)} 分`,
    of: (target) => `/ ${number(target)}`,
    about: "找出连锁，可以随意撤销。",
    firstSteps: "把槽中最前面的硬币拖到别的槽，找出连锁。可以随意撤销。",
    threshold: (threshold) => `${threshold} 枚相同的连在一起即可合成。`,
    tally: (tries, hints) => `第 ${tries} 次${hints > 0 ? ` · 提示 ${hints}` : ""}`,
    startOver: "从头再来",
    outOfMoves: "步数用完了",
    noMoves: "没有步数了。请撤销，或从头再来。",
    near: (score, target, chain) =>
      score === 0
        ? "没有合成。请撤销，或从头再来。"
        : `达到了目标的 ${Math.floor((100 * score) / target)}%${chain > 1 ? `，最长 ${chain} 连锁` : ""}。请撤销，或从头再来。`,
    ask: "提示 (H)",
    hints: {
      chain: (steps, name) => `找一个从${name}开始的 ${steps} 连锁。再按一次可得到更多提示。`,
      source: (slot) => `拿起 ${slot} 号槽的硬币。再按一次可看到放在哪里。`,
      move: (source, target) => `从 ${source} 号槽移到 ${target} 号槽。`,
      astray: "从这里已无法达到目标。请先撤销，再看提示。",
    },
    solved: "解开了！",
    solvedTag: "已解开 ✓",
    feat: (chain, score) => `${chain} 连锁，得到 ${number(score)} 分`,
    result: (tries, hints) =>
      `${tries > 1 ? `第 ${tries} 次解开` : "一次解开"}${hints > 0 ? `，用了 ${hints} 次提示` : ""}`,
    practice: "本次是练习，成绩以第一次解开为准。",
    next: "下一题",
  },
  myGames: {
    loading: "正在查找你的对局…",
    none: "你完成的每一局都会保存在这里。",
    notSaved: "本局成绩尚未保存，建议先复制一份。",
    modes: { rush: "冲刺", endless: "无尽", own: "其他规则" },
    helped: "有辅助",
    progress: (games) => `当前规则下的最近 ${games} 局`,
    highest: (score) => `最高 ${score.toLocaleString("zh")}`,
    page: (page, pages) => `第 ${page} / ${pages} 页`,
    newer: "较新的对局",
    older: "较早的对局",
    copy: "复制",
    replay: "回放",
    delete: "删除",
    keep: "保留",
    askToDelete: "永久删除这一局？最高分和连续天数不变。",
    back: "返回我的对局",
  },
  firstEndStands: (score) =>
    `成绩以第一次结束为准。撤销后你得到 ${score.toLocaleString("zh")} 分。`,
  rivals: { you: "本局", best: "此前最高" },
  medals: {
    names: { bronze: "铜牌", silver: "银牌", gold: "金牌", diamond: "钻石奖牌" },
    levels: {
      bronze: "简单机器人的通常得分",
      silver: "简单机器人通常得分的两倍",
      gold: "规划机器人的通常得分",
      diamond: "大师机器人的通常得分",
    },
    won: (medal, hadHelp) => (hadHelp ? `${medal}（有辅助）` : `获得${medal}！`),
    next: (points, medal, level) => `距${medal}（${level}）还差 ${number(points)} 分。`,
    top: "已达到大师水平。",
  },
  review: "复盘",
  otherGame: "新游戏…",
  playtest: {
    title: "这是一次试玩测试",
    notice: "你每次移动和发币所用的时间会写入成绩。",
    question: "这一局好玩吗？",
    lowest: "不好玩",
    highest: "很好玩",
    optional: "可以不答",
    thanks: "已写入成绩",
    answer: (rating) => `${rating} 分，满分 5 分`,
  },
  share: {
    playedBy: (name) => `玩家：${name}`,
    copy: "复制成绩",
    copied: "已复制 ✓",
    name: "你的名字（写入成绩）",
    text: "要复制的文字",
    copyCode: "复制代码",
    points: (score) => `${number(score)} 分`,
    blocked: "此页面无法自动复制，请手动复制上面的文字。",
  },

  gameOver: "游戏结束",
  newBest: "这套规则下你的最高分！",
  playAgain: "再玩一局",
  bestChain: "最长连锁",
  highestTier: "最高阶",
  merges: "合成次数",
  moves: "移动次数",
  seed: "种子",
  assists: {
    undo: "撤销",
    hint: "提示",
    bot: "机器人",
    slots: "给定的盘面",
    rules: "改动过的规则",
    fork: "另一组发币",
  },
  noBest: (assists) => `本局使用了${assists.join("、")}，不计入最高分。`,

  dealsLeft: (deals) => `发币 · 剩 ${deals} 次`,
  movesOf: (moves, most) => `步数 ${moves}${most === null ? "" : `/${most}`}`,
  mergeAt: "合成所需",
  noDealsLeft: "发币次数已用完",
  lastMoves: "请用现有的硬币达成目标。再发币就会失败。",
  restart: "重新开始",
  restartQuestion: "重新开始本局？",
  shuffleQuestion: (count) => `用一次洗牌把所有硬币按面值排好？你还有 ${count} 次，撤销不会退还。`,

  replay: "回放",
  timeline: "已显示的步数",
  step: (step, length) => `第 ${step} 步，共 ${length} 步`,
  stepBack: "后退一步",
  stepForward: "前进一步",
  play: "播放",
  pause: "暂停",
};

export const puzzleIdeas: typeof en.puzzleIdeas = {
  waiting: ["等待", "五六枚相连的硬币正在等待：同种新币会飞过去。来引发连锁吧。"],
  hold: ["留一手", "合成不必着急，等连锁准备好再动手。"],
  dig: ["挖掘", "新币飞不到被压住的硬币上，先把它挖出来。"],
  uncover: ["露出", "引发连锁的那一步，也能同时露出一叠等待的硬币。"],
  room: ["空位", "槽里有空位凑满七枚，这叠硬币才能等到新币。"],
  low: ["从低开始", "连锁只会逐级上升，所以要从最低级的硬币开始。"],
  stack: ["借位", "硬币可以放到任何硬币前面，借一个有空位的槽来用。"],
  in_place: ["原地", "留在原地的新币会与后面的同种硬币相连，凑成一叠等待的硬币。"],
  clear: ["清路", "用一次合成来清路，还能顺便得分。"],
  feed: ["补币", "先做一次小合成，就能补上连锁缺少的硬币。"],
  split: ["拆分", "槽里放得下多少就只移多少，可以借此只移动一部分硬币。"],
  long: ["长连锁", "每多一步连锁，倍数就翻一番。来完成五连锁吧。"],
};
