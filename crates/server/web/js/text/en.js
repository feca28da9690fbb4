/** @typedef {(count: number) => string} Counted */
/** @typedef {(text: string) => string} Worded */

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The English words. Their shape is the type of every other language. A pair is "no", then "yes". */
export const en = {
  locale: "en",
  title: "Dou Dizhu",
  back: "Back",
  goHome: "Home page",
  close: "Close",
  cancel: "Cancel",
  save: "Save",
  retry: "Try again",
  loading: "Loading…",
  yes: "Yes",
  no: "No",
  none: "None",
  comma: ", ",
  fullStop: ". ",
  space: " ",

  errors: {
    offline: "The server cannot be reached. Check your network.",
    unknown: "Something went wrong. Please try again.",
    cannotStart: "The game could not start",
    noPage: "There is no such page",
  },
  cards: {
    hearts: "hearts",
    diamonds: "diamonds",
    spades: "spades",
    clubs: "clubs",
    B: "small joker",
    R: "big joker",
    /** @type {(suit: string, rank: string) => string} */
    suited: (suit, rank) => `${rank} of ${suit}`,
  },
  actions: {
    /** @type {Counted} */
    points: (bid) => (bid ? `Bid ${bid}` : "Pass"),
    call: ["Pass", "Call landlord"],
    rob: ["Don’t rob", "Rob"],
    double: ["No double", "Double"],
    redouble: ["No redouble", "Redouble"],
    open: ["Keep hidden", "Open hand"],
    pass: "Pass",
  },
  seat: {
    landlord: "Landlord",
    farmer: "Farmer",
    empty: "Free seat",
    /** @type {(seat: number, level: string) => string} */
    bot: (seat, level) => `${["Bolt", "Chip", "Dot"][seat]} · ${level}`,
    score: "Score in this room",
    /** @type {Counted} */
    cardsLeft: (count) => `${plural(count, "card")} left`,
    autoplay: "Autoplay",
    offline: "Offline",
    left: "Left",
    doubled: "Doubled",
    redoubled: "Redoubled",
    opened: "Open",
  },
  home: {
    tagline: "Dou Dizhu: two farmers against the landlord",
    quickGame: "Play now",
    quickGameAbout: "against two bots",
    level: "The bots’ level",
    newRoom: "Make a room",
    join: "Join a room",
    joinAbout: "Type the room’s code, or paste its link.",
    /** @type {Counted} */
    rating: (rating) => `Rating ${rating}`,
  },
  lobby: {
    title: "Public rooms",
    own: "Your rooms",
    empty: "None just now. Make one and others can drop in.",
    playing: "playing",
    /** @type {Counted} */
    seated: (count) => `${count} of 3`,
    join: "Join",
    back: "Return",
  },
  setup: {
    rules: "Rules",
    houseRules: "House rules",
    custom: "Custom",
    startFrom: "Start from a preset",
    /** @type {Record<string, string>} */
    groups: { auction: "Choosing the landlord", score: "Scoring", plays: "Plays" },
    clock: "Time for a turn",
    /** @type {Counted} */
    seconds: (seconds) => (seconds ? `${seconds} s` : "No limit"),
    /** @type {Counted} */
    clockTag: (seconds) => (seconds ? `${seconds} s a turn` : "No clock"),
    counter: "Card counter",
    hints: "Hints",
    public: "Public room",
    fast: "Bots play quickly",
    about: {
      counter: "Shows which cards are still out",
      hints: "Players may ask what to play",
      public: "Listed on the home page, for anyone to join or watch",
    },
    create: "Make the room",
  },
  room: {
    /** @type {Worded} */
    title: (host) => `${host}’s room`,
    untitled: "Room",
    code: "Room code",
    host: "Host",
    invite: "Invite friends",
    rules: "This room’s rules",
    configure: "Room settings",
    change: "Change",
    details: "Details",
    rename: "Rename",
    addBot: "Add a bot",
    /** @type {Worded} */
    clear: (name) => `Free the seat of ${name}`,
    sit: "Sit here",
    watch: "Watch",
    youWatch: "Watching",
    ready: "I’m ready",
    unready: "Not ready after all",
    isReady: "Ready",
    notReady: "Not ready",
    waitingFor: "Waiting",
    /** @type {Counted} */
    seatsFree: (count) => `${plural(count, "seat")} to fill, with friends or bots`,
    dealWhenReady: "Cards are dealt when everyone is ready",
    /** @type {(hands: number, watchers: number) => string} */
    progress: (hands, watchers) =>
      `${plural(hands, "hand")} played${watchers ? ` · ${watchers} watching` : ""}`,
    leave: "Leave the room",
    leaveAsk: "Leave in the middle of a hand?",
    leaveAbout: "A bot will finish it for you, and the result still counts as yours.",
    entering: "Entering the room…",
    reconnecting: "Reconnecting…",
    missing: "There is no such room",
    missingAbout: "It may have closed, or the code may be wrong.",
    ended: "Disconnected from the room",
    rejoin: "Enter again",
  },
  share: {
    qr: "QR code of the link",
    copy: "Copy link",
    share: "Share",
    copied: "Link copied",
    copyFailed: "Could not copy. Select the link and copy it yourself.",
    localOnly: "Only this computer can open it. For phones to join, start with ",
  },
  table: {
    yourTurn: "Your turn",
    yourHand: "Your hand",
    kitty: "Kitty",
    kittyHidden: "Face down",
    bid: "Bid",
    multiplier: "Multiplier",
    counterJoker: { B: "☆", R: "★" },
    /** @type {Counted} */
    secondsLeft: (seconds) => `${plural(seconds, "second")} left`,
    thinking: "Thinking",
    allPassed: "Everyone passed. Dealing again",
    sort: "Sort",
    byRank: "Sort by rank",
    byCombination: "Sort by combination",
    autoplayOn: {
      chosen: "A bot is playing for you",
      timeout: "Time ran out, so a bot is playing for you",
      away: "You were away, so a bot is playing for you",
    },
    takeBack: "I’ll play",
    mute: "Mute",
    unmute: "Sound on",
    menu: "Menu",
    moves: "Moves so far",
    movesHidden: "This room plays from memory, so the moves are shown after the hand.",
    noMoves: "Nobody has moved yet.",
  },
  controls: {
    play: "Play",
    hint: "Hint",
    pick: "pick cards",
    pickFirst: "Pick the cards to play first",
    noPlay: "not a play",
    tooLow: "doesn’t beat it",
    several: "choose how",
    whichReading: "Play these cards as…",
    /** @type {Worded} */
    rankedBy: (body) => `ranked by ${body}`,
    cannotBeat: "Can’t beat it",
    nothingBeats: "Nothing in your hand beats that",
    advisePass: "The hint is to pass",
    lead: "Your lead",
    /** @type {Record<string, string>} */
    ask: {
      auction: "Do you want to be the landlord?",
      doubling: "Double what you win or lose?",
      opening: "Show your hand for twice the stake?",
    },
  },
  moments: {
    bomb: "Bomb",
    rocket: "Rocket",
    plane: "Plane",
    spring: "Spring",
    antiSpring: "Anti-spring",
  },
  narration: {
    deal: "A new hand",
    /** @type {(name: string, kitty: string) => string} */
    landlord: (name, kitty) => `${name} is the landlord, and the kitty is ${kitty}`,
    /** @type {Worded} */
    timeout: (name) => `${name} ran out of time`,
  },
  settlement: {
    title: "Settlement",
    won: "You won",
    lost: "You lost",
    landlord: "The landlord wins",
    farmers: "The farmers win",
    /** @type {Counted} */
    robs: (count) => plural(count, "rob"),
    /** @type {Counted} */
    bombs: (count) => plural(count, "bomb"),
    openHand: "Open hand",
    stake: "Stake",
    landlordPaysBoth: "The landlord settles the stake with each farmer.",
    doubling: "A double, and a redouble after it, each double that farmer’s stake alone.",
    /** @type {Counted} */
    capped: (cap) => `The multiplier stops at ×${cap}.`,
    /** @type {Worded} */
    total: (score) => `Total ${score}`,
    /** @type {Worded} */
    rating: (change) => `Rating ${change}`,
    again: "Play again",
    waiting: "Waiting…",
    toRoom: "Room",
  },
  chat: {
    title: "Chat",
    unread: "Chat, with new messages",
    phrases: "Quick phrases",
    placeholder: "Say something…",
    send: "Send",
    spectator: "watching",
    empty: "Nobody has spoken yet. Say hello.",
  },
  profile: {
    title: "Your record",
    rename: "Change your nickname",
    /** @type {Counted} */
    renameAbout: (limit) => `Other players see this name. Up to ${limit} characters.`,
    /** @type {Counted} */
    rank: (rank) => `#${rank}`,
    games: "Games",
    winRate: "Won",
    score: "Total score",
    /** @type {Counted} */
    asLandlord: (games) => `of ${games} as landlord`,
    /** @type {Counted} */
    asFarmer: (games) => `of ${games} as farmer`,
    bombs: "Bombs",
    springs: "Springs",
    streak: "Streak now",
    bestStreak: "Best streak",
  },
  study: {
    games: "My games",
    puzzles: "Puzzles",
    board: "Analysis",
    review: "Review",
    practice: "Practice",
    unrated: "Practice, not rated",
  },
  transfer: {
    title: "Play on another device",
    about:
      "There is no account. Your name and record go with this browser, and can be carried to another.",
    send: "Carry them over",
    /** @type {Counted} */
    sendAbout: (minutes) =>
      `Scan or type this on the other device. It works once, within ${plural(minutes, "minute")}. Whoever has it can play as you, so keep it to yourself.`,
    receive: "Enter a code",
    code: "Transfer code",
    ask: "Become the player from your other device?",
    /** @type {Worded} */
    replaces: (name) =>
      `This device will stop being “${name}”. To keep that record, carry it to another device first.`,
    accept: "Switch player",
    /** @type {Worded} */
    done: (name) => `Welcome back, ${name}`,
  },
  deletion: {
    title: "Your data",
    about: "This server keeps your name, rating, games and puzzle progress until you delete them.",
    open: "Delete my data",
    ask: "Delete your data?",
    /** @type {Worded} */
    effects: (name) =>
      `“${name}” will be gone on every device, with the rating, games, imports and puzzle progress. Those you played with keep those games, without your name. This cannot be undone.`,
    yes: "Delete for good",
    done: "Your data is deleted. You are now a new guest.",
  },
  leaderboard: {
    title: "Leaderboard",
    /** @type {(games: number, rate: string) => string} */
    record: (games, rate) => `${plural(games, "game")} · ${rate} won`,
    empty: "Nobody yet. Finish a game to be the first.",
  },
  guide: { title: "How to play" },
  prefs: {
    title: "Settings",
    language: "Language",
    auto: "Automatic",
    motion: "Motion",
    full: "Full",
    reduced: "Reduced",
    sort: "Sort the hand",
    rank: "By rank",
    combination: "By combination",
    sound: "Sound",
    autoPass: "Pass for me when I can’t beat it",
    autoPassAbout: "Saves a tap, but the others may notice",
  },
};
