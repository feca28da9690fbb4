/** @import { Counted, Worded } from "./en.js" */
import { plural } from "./en.js";

/** The English words of the screens for study. Their shape is the type of every other language. */
export const en = {
  queued: "Waiting for the server…",
  games: {
    played: "Played here",
    imported: "Imported",
    public: "Public games",
    none: "No games yet.",
    nonePublic: "This player has no games from public rooms.",
    noImports: "Import a record to replay and review a game from elsewhere.",
    /** @type {(role: string, won: boolean) => string} */
    outcome: (role, won) => `${won ? "Won" : "Lost"} as ${role.toLowerCase()}`,
    unfinished: "Unfinished",
    more: "Earlier games",
    period: "Period",
    /** @type {Counted} */
    days: (days) => (days === 1 ? "Today" : `${days} days`),
    /** @type {Counted} */
    latest: (games) => `Last ${games}`,
    /** @type {Counted} */
    count: (games) => plural(games, "game"),
    /** @type {(games: number, score: string) => string} */
    roleTally: (games, score) => `${plural(games, "game")} · ${score}`,
    rating: "Rating",
    /** @type {Counted} */
    trend: (games) => `Won, of the last ${games} in each role`,
    import: "Import",
    importTitle: "Import a record",
    importAbout:
      "Paste or type the three hands as dealt, the kitty, the bids and the plays. The game may stop anywhere.",
    example:
      "seat 0 (Ann): 2AKQ8887776665555\nseat 1: 2AAAKKKQQQJ1093333\nseat 2: 2JJJ1010109998764444\nkitty: R B 2\nbids: 3\nplays: 2, 3333, pass, pass",
    file: "From a file",
    /** @type {Counted} */
    tooLarge: (size) => `That is too large: the limit is ${size} KB.`,
  },
  replay: {
    title: "Replay",
    missing: "There is no such game",
    missingAbout: "The link may be wrong, or the game may not be over yet.",
    /** @type {Counted} */
    seat: (seat) => `Seat ${seat}`,
    back: "Step back",
    next: "Step forward",
    timeline: "Moves",
    /** @type {(step: number, steps: number) => string} */
    step: (step, steps) => (step < steps ? `Move ${step + 1} of ${steps}` : "The end"),
    openHands: "Show all hands",
    /** @type {Worded} */
    viewFrom: (name) => `See it as ${name} did`,
    allPassed: "Everyone passed",
    unfinished: "The record ends here",
    moves: "Every move",
    export: "Share or export",
    linkAbout: "Whoever has this link can replay the game, with every hand.",
    record: "The record",
    copy: "Copy the record",
    copied: "Record copied",
    copyFailed: "Could not copy. Select the text and copy it yourself.",
  },
  review: {
    working: "Going through the game…",
    nextFault: "Next mistake",
    noFault: "No mistakes",
    accuracy: "Accuracy",
    farmers: "Farmers",
    /** @type {Worded} */
    chance: (side) => `${side} to win`,
    grades: {
      best: "Best",
      good: "Good",
      inaccuracy: "Inaccuracy",
      mistake: "Mistake",
      blunder: "Blunder",
    },
    made: "Played",
    best: "Better",
    prospect: "Chance, as the seat saw it",
    /** @type {Worded} */
    points: (points) => `${points} pts`,
    hindsight: "With every hand open, this would have won:",
  },
  practice: {
    playOn: "Play on",
    sameDeal: "Same deal again",
    about:
      "Choose your seat, and bots take the others. Practice counts for no rating or statistics.",
    seat: "Your seat",
    start: "Start",
    comparing: "Master is playing your cards…",
    master: "Master in your seat",
    /** @type {Counted} */
    verdict: (lead) =>
      lead === 0
        ? "The same as you"
        : `${plural(Math.abs(lead), "point")} ${lead > 0 ? "worse" : "better"} than you`,
    watch: "Watch",
  },
  board: {
    mode: "Hands",
    modes: { two: "Two open", three: "Three open", hidden: "Only mine" },
    seats: ["Me", "After me", "Before me"],
    opponent: "Opponent",
    toMove: "to move",
    /** @type {Counted} */
    cards: (count) => plural(count, "card"),
    over: "To beat",
    seen: "Played earlier",
    kitty: "Kitty",
    emptyHand: "Tap here, then add cards below",
    /** @type {Record<string, string>} */
    empty: {
      over: "Nothing: I lead",
      seen: "Whatever you remember",
      kitty: "All three cards, or none",
    },
    landlord: "Make landlord",
    by: "Who made the play to beat",
    minus: "One card fewer",
    plus: "One card more",
    keypad: "Cards to add",
    erase: "Take back the last card",
    clear: "Clear the board",
    type: "Type",
    typeAbout: "Such as 2 AA K 10 9 888. B is the small joker and R the big one.",
    rules: "Banned plays and rules",
    /** @type {Counted} */
    banned: (count) => `${count} banned`,
    solve: "Solve",
    rank: "Rank my moves",
    solving: "Solving…",
    ranking: "Weighing the moves…",
    twoWins: { landlord: "I win", farmers: "The opponent wins" },
    /** @type {Worded} */
    forced: (result) => `${result} with best play`,
    /** @type {Worded} */
    movesOf: (name) => `To move: ${name}. Tap a move to play it.`,
    rankAbout: "My moves, best first, with the chance of winning and the points to expect.",
    wins: "Wins",
    loses: "Loses",
    unknown: "Not solved",
    /** @type {Counted} */
    allMoves: (count) => `All ${count} moves`,
    line: "How it might go",
    undo: "Take a move back",
    playBest: "Play the best move",
    edit: "Change the position",
    linkAbout: "A link to this position",
  },
  puzzles: {
    today: "Puzzle of the day",
    tryIt: "Try it",
    grade: "Difficulty",
    /** @type {(solved: number, all: number) => string} */
    progress: (solved, all) => `${solved} of ${all} solved`,
    goOn: "Go on",
    about:
      "Both hands are open, you lead, and only one first move wins. A star is for no hint and no wrong move.",
    standings: { tried: "Tried", solved: "Solved", flawless: "Solved at the first try" },
    /** @type {(today: string | null, grade: string, number: number) => string} */
    title: (today, grade, number) => today ?? `${grade} ${number}`,
    missing: "There is no such puzzle",
    task: "You lead. Go out first, whatever the opponent does.",
    right: "Right. You are still winning.",
    wrong: "That loses. Take it back, or play on to see why.",
    solved: "Solved!",
    failed: "The opponent went out first.",
    /** @type {Worded} */
    hintKind: (kind) => `Hint: ${kind}. Ask again for the cards.`,
    hintCards: "These cards win.",
    takeBack: "Take back",
    retry: "Try again",
    next: "Next puzzle",
    linkAbout: "A link to this puzzle",
  },
};
