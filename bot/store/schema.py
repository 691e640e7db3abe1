"""The current schema. Every change to it needs a migration. Times are seconds since the Unix epoch."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _table_id() -> Column[int]:
    return Column("table_id", Integer, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


# --- Games ---

tables = Table(
    "tables",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("game", Text, nullable=False),
    Column("guild_id", BigInteger, index=True),
    Column("channel_id", BigInteger, nullable=False, index=True),
    # What a live table holds that no other may, such as its channel. Null once it is over.
    Column("claim", Text, unique=True),
    Column("status", Text, nullable=False),
    Column("setup", Text, nullable=False),
    Column("snapshot", Text),
    Column("updated_at", Double, nullable=False),
    # When messages are next owed. Set in the transaction that makes them so.
    Column("due_at", Double, index=True),
    # What its result did to the rankings.
    Column("report", Text),
    sqlite_autoincrement=True,  # Old buttons carry ids, so an id is never used again.
)

seats = Table("seats", metadata, _table_id(), Column("user_id", BigInteger, primary_key=True, index=True))

# The options and the cards, maps and gear of tables, each stored once however many tables have it.
contents = Table(
    "contents",
    metadata,
    # The SHA-256 of the text.
    Column("hash", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

table_contents = Table(
    "table_contents",
    metadata,
    _table_id(),
    Column("hash", Text, ForeignKey("contents.hash"), primary_key=True, index=True),
)

moves = Table(
    "moves",
    metadata,
    _table_id(),
    Column("number", Integer, primary_key=True),
    Column("entry", Text, nullable=False),
)

posts = Table(
    "posts",
    metadata,
    _table_id(),
    Column("slot", Text, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    Column("page", Text, nullable=False),
    Column("digest", Text, nullable=False),
)

# --- Servers, people and the bot itself ---

guilds = Table(
    "guilds",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("zone", Text, nullable=False, server_default="UTC"),
    Column("clock", Text),
    Column("channels", JSON),
    Column("options", JSON),
    Column("league_channel_id", BigInteger),
    Column("season_to_announce", Text),
    Column("removed_at", Double),
    # The last `serial` given to a result.
    Column("games", Integer, nullable=False, server_default="0"),
    # Whether an upgrade has left its results to be counted afresh.
    Column("backlog", Boolean, nullable=False, server_default=false()),
    # The key of its tokens in `meetings`.
    Column("secret", Text),
    # The season in which its time zone last changed, and when that season ends.
    Column("season", Text),
    Column("season_ends_at", Double),
    # Whether the league channel has the leaderboard, the dailies and the news, as well as the winners.
    Column("posts_all", Boolean, nullable=False, server_default=false()),
    Column("champion_role_id", BigInteger),
)

members = Table(
    "members",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
)

# Discord blocks a bot that opens many DM channels, and one that is open stays the same.
dm_channels = Table(
    "dm_channels",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
)

preferences = Table(
    "preferences",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("text_boards", Boolean, nullable=False),
    # "dm" or "channel". Null leaves it to each table's clock.
    Column("notify", Text),
)

closed_dms = Table(
    "closed_dms",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("until", Double, nullable=False),
)

notes = Table(
    "notes", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False)
)

# --- Rankings and the daily ---

results = Table(
    "results",
    metadata,
    _table_id(),
    Column("seat", Integer, primary_key=True),
    Column("guild_id", BigInteger),
    Column("game", Text, nullable=False),
    # Negative for someone who has deleted their data.
    Column("user_id", BigInteger),
    Column("computer", Text),
    Column("side", Integer, nullable=False),
    Column("opposition", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("ending", Text, nullable=False),
    Column("scores", Text, nullable=False),
    Column("ended_at", Double, nullable=False),
    # The board that it counts on. Null if it is unranked.
    Column("ladder", Text),
    Column("grade", Text, nullable=False, server_default=""),
    Column("feat", Text, nullable=False, server_default=""),
    Column("conceded", Boolean, nullable=False, server_default=false()),
    Column("voided", Boolean, nullable=False, server_default=false()),
    # Its season, or a daily's date. Null once that season has been reset.
    Column("period", Text),
    # The order in which the server's games were counted, which ratings depend on.
    Column("serial", Integer),
    # The player's all-time rating after it.
    Column("rating", Integer),
    Index(None, "guild_id", "game", "user_id"),
    Index(None, "user_id", "guild_id", "ended_at"),
)

# Running totals of the results, so that showing a board reads none of them.
standings = Table(
    "standings",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("ladder", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("merit", BigInteger, nullable=False),
    Column("tiebreak", BigInteger, nullable=False),
    # Whether they have a win there. On the overall board, whose game and ladder are empty, any points.
    Column("scores_overall", Boolean, nullable=False),
    Column("tally", Text, nullable=False),
    # League points follow from these two: how good the result is, and how many contenders are behind it.
    Column("strength", Integer, nullable=False, server_default="0"),
    Column("rivals", Integer, nullable=False, server_default="0"),
    Index(None, "user_id", "guild_id", "period"),
    Index(None, "guild_id", "period", "game", "ladder", "scores_overall", "merit", "tiebreak", "user_id"),
)

board_sizes = Table(
    "board_sizes",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("ladder", Text, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("members", Integer, nullable=False),
)

# Points along a large board, so that finding a place does not count everyone above it.
checkpoints = Table(
    "checkpoints",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("ladder", Text, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("scores_overall", Boolean, primary_key=True),
    Column("merit", BigInteger, primary_key=True),
    Column("tiebreak", BigInteger, primary_key=True),
    # How many stand there or higher.
    Column("members", Integer, nullable=False),
)

# One row for each game that proved one.
achievements = Table(
    "achievements",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    _table_id(),
    # When others may see it: at the end of the game, or of a daily's day.
    Column("public_at", Double, nullable=False),
    Index(None, "table_id"),
)

# Each pair of people in a recent rated game, as a keyed hash, so that it can outlast a member's other data.
meetings = Table("meetings", metadata, _table_id(), Column("token", Text, primary_key=True, index=True))

# Each server's latest day of the daily challenge.
days = Table(
    "days",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("date", Text, nullable=False),
    Column("ends_at", Double, nullable=False),
    Column("secret", Text, nullable=False),
)

# Who has tried what on that day, as keyed hashes, so that they can outlast a member's other data.
attempts = Table(
    "attempts",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("token", Text, primary_key=True),
)

# --- The league channel ---

# The latest message of each kind in a server's league channel, and those of its challenges and tournaments.
league_posts = Table(
    "league_posts",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("slot", Text, primary_key=True),
    # What it is about, such as a date.
    Column("subject", Text, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    # Null from just before it is sent until Discord has answered.
    Column("message_id", BigInteger),
    Column("digest", Text, nullable=False),
    Column("posted_at", Double, nullable=False),
)

# The leader and the records as the league channel last knew them. Whatever differs from these is news.
headlines = Table(
    "headlines",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("ladder", Text, primary_key=True),
    Column("period", Text, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("merit", BigInteger, nullable=False),
    Column("tally", Text, nullable=False),
    # Null once it has been posted, or if it was no news.
    Column("owed_since", Double),
)

# Who has been given the champion's role. The bot cannot list a server's members to find out.
role_holders = Table(
    "role_holders",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("role_id", BigInteger, primary_key=True),
    # False from just before it is given until Discord has answered.
    Column("confirmed", Boolean, nullable=False),
)

# --- Challenges and tournaments ---


def _tournament_id() -> Column[int]:
    return Column(
        "tournament_id", BigInteger, ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True
    )


challenges = Table(
    "challenges",
    metadata,
    # The id of the interaction that made it, so no sequence has to be copied or restored.
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False, index=True),
    # Null while anyone may accept.
    Column("rival_id", BigInteger, index=True),
    Column("game", Text, nullable=False),
    Column("duel", Text, nullable=False),
    Column("clock", Text, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    # When it was made, or when one of the two last said that they were ready.
    Column("asked_at", Double, nullable=False),
    # When it expires, or when it was answered.
    Column("ends_at", Double, nullable=False),
    # The thread or channel of its game.
    Column("played_in", BigInteger),
)

challenge_opt_outs = Table(
    "challenge_opt_outs",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    # The id of the interaction that made it.
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("format", Text, nullable=False),
    Column("duel", Text, nullable=False),
    # Whether that duel's sides are even.
    Column("even", Boolean, nullable=False),
    Column("clock", Text, nullable=False),
    Column("ranked", Boolean, nullable=False),
    # Seconds for each duel, or for the whole of a contest.
    Column("allowance", Double, nullable=False),
    Column("deals", Integer, nullable=False),
    # Whether it starts when sign-up ends. Otherwise it lapses then.
    Column("starts_itself", Boolean, nullable=False),
    # The end of sign-up, then a contest's closing time, and at last when it ended.
    Column("ends_at", Double, nullable=False),
    # A contest's deals follow from it.
    Column("secret", Text, nullable=False),
    Column("status", Text, nullable=False),
    # Why it was cancelled.
    Column("reason", Text, nullable=False),
    # How many started. All but `entrants` and `organisers` know them only by their seeds, from 1.
    Column("size", Integer, nullable=False),
    # The seeds that have withdrawn, in the order in which they did.
    Column("leavers", JSON, nullable=False),
    # The organiser's corrections, by match: its two seeds, and the winner's or 0.
    Column("rulings", JSON, nullable=False),
    # Set by every change and cleared as a visit begins, so that another process can ask for one.
    Column("changed", Boolean, nullable=False),
    # Whether it is over and owes no message.
    Column("settled", Boolean, nullable=False, index=True),
)

organisers = Table(
    "organisers",
    metadata,
    _tournament_id(),
    Column("user_id", BigInteger, primary_key=True, index=True),
)

entrants = Table(
    "entrants",
    metadata,
    _tournament_id(),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("joined_at", Double, nullable=False),
    # 0 until the start.
    Column("seed", Integer, nullable=False),
    Column("has_trophy", Boolean, nullable=False),
)

tournament_games = Table(
    "tournament_games",
    metadata,
    _tournament_id(),
    Column("match", Text, primary_key=True),
    # The row is written with its table, so this key is what starts each game once.
    Column("number", Integer, primary_key=True),
    Column("table_id", Integer, ForeignKey("tables.id", ondelete="CASCADE"), nullable=False, index=True),
    # The seeds, by seat. A contest's run has 0 for the second.
    Column("first", Integer, nullable=False),
    Column("second", Integer, nullable=False),
    # Less the bot's total downtime. Null for a contest's run.
    Column("deadline", Double),
    Column("outcome", Text, nullable=False),
    Column("winner", Integer, nullable=False),
    # A run's score.
    Column("tally", Text, nullable=False),
)

# --- What members bring and prepare ---

belongings = Table(
    "belongings",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("content", Text, nullable=False),
    # The one with the highest goes into the player's next game.
    Column("choice", Integer, nullable=False),
)

packs = Table(
    "packs",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    # The name, without its letter case.
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("filename", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

# What a game master prepares: encounters, NPCs and campaigns. `user_id` is the owner.
documents = Table(
    "documents",
    metadata,
    # Random, so that an old button never reaches a later document, even in a copy of the database.
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("content", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Index(None, "guild_id", "kind"),
)

document_editors = Table(
    "document_editors",
    metadata,
    Column("document_id", Text, ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
)

# Everyone whom a campaign's document names, so that it can be found without reading it.
campaign_players = Table(
    "campaign_players",
    metadata,
    Column("document_id", Text, ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    # False for someone who has left its party, or has only written in its journal.
    Column("is_member", Boolean, nullable=False),
)

# Each member's best run of the built-in campaign. It outlasts the campaign's document.
story_finishes = Table(
    "story_finishes",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("is_victory", Boolean, nullable=False),
    Column("difficulty", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("flown", Integer, nullable=False),
    Column("ended_at", Double, nullable=False),
)
