// What the server sends: see src/views and src/live.

/** @typedef {"black" | "white"} Color */

/**
 * @typedef {object} Frame
 * @property {string} move A point such as "h8", or "pass".
 * @property {Color} color
 * @property {string[]} [flips]
 * @property {string} [detail]
 * @property {string} [log]
 * @property {string} [comment]
 * @property {{sentence: string, gravity: string | null, better: string | null}} [review]
 * @property {boolean} [is_own] The reader's, in a line that they are trying out.
 */

/**
 * @typedef {object} Game
 * @property {number} id
 * @property {number} number
 * @property {string} link
 * @property {[string, string]} names
 * @property {[string, Color][]} start
 * @property {number} opening
 * @property {boolean} is_finished
 * @property {boolean} is_played_out
 * @property {string} status
 * @property {string[]} winning_line
 * @property {Frame[]} frames
 */

/**
 * Its frames replace those from number `from` on.
 * @template T
 * @typedef {T & {from: number}} Update
 */

/**
 * @typedef {object} TournamentUpdate
 * @property {boolean} is_finished
 * @property {number} round
 * @property {number[]} in_play The ids of games to show, and of those that finished last.
 * @property {number[]} latest
 * @property {Record<string, string>} parts Those that changed, as HTML that the server rendered and escaped.
 */

/**
 * @typedef {object} Choices
 * @property {Color | null} to_move
 * @property {Record<string, string[]> | null} legal
 * @property {string[]} forbidden
 */

/** @typedef {Choices & {frames: Frame[], winning_line: string[], result: string | null}} Position What /position says. */

/**
 * @typedef {object} TableGame
 * @property {number} game
 * @property {number} step A move names the game and step that it is for, and so counts only once.
 * @property {[string, Color][]} start
 * @property {Frame[]} frames
 * @property {string[]} winning_line
 * @property {string | null} hint
 */

/** @typedef {TableGame & Choices} TablePosition */

/**
 * @typedef {object} Cues
 * @property {string} headline
 * @property {boolean} may_place
 * @property {boolean} is_due
 * @property {boolean} is_asked
 * @property {boolean} is_playing
 * @property {boolean} has_stake
 * @property {boolean} seeks_opponent
 */

/** @typedef {{id: number, author_id: number, author: string, text: string, created_at: string}} ChatLine */

/**
 * @typedef {object} ChatNews
 * @property {number[]} ids All the lines to show.
 * @property {ChatLine[]} lines Those that the page lacks.
 * @property {number[] | null} blocked The users whom the reader has blocked, if that has changed.
 */

/**
 * What has changed in the lobby or at a table. A socket's first message has all of it.
 * @typedef {object} News
 * @property {string} [user] The name of whom the server takes the page for.
 * @property {Record<string, string>} [parts]
 * @property {ChatNews} [chat]
 * @property {Update<TablePosition>} [position]
 * @property {Cues} [cues]
 */

/** @typedef {{key: string, sentence: string}} Refusal */

/** @typedef {{answers: number, time: number, refusal: Refusal | null}} Answer To the command with that id. */

export {};
