"""What the bot counts for Prometheus. No label holds an id, a name or anything that a user typed."""

from prometheus_client import Counter, Gauge, Histogram

INTERACTIONS = Counter("gamewarden_interactions", "Commands and clicks, by how they ended", ["outcome"])
ANSWER_SECONDS = Histogram(
    "gamewarden_answer_seconds",
    "From receiving a command or click to beginning its answer",
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10),
)
SLOW_CALLBACK_SECONDS = Histogram(
    "gamewarden_slow_callback_seconds",
    "The processor time of each callback that held the event loop for 5 ms or more",
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3),
)
MOVES = Counter("gamewarden_moves", "Committed moves, the computers' included", ["game"])
DISCORD_ERRORS = Counter("gamewarden_discord_errors", "Failed deliveries, by HTTP status", ["status"])
LIVE_TABLES = Gauge("gamewarden_live_tables", "Lobbies and games on this process's shards", ["game"])
SHARD_UP = Gauge("gamewarden_shard_up", "Whether a shard is connected to the gateway", ["shard"])
DATABASE_UP = Gauge("gamewarden_database_up", "Whether the database is working")
