"""The words of the language that matter to what a pack may call its own things."""

# These three sets belong to format 1. Adding a word to any of them would break packs that use it as a name.
AFTER_GOODS = frozenset({"and", "or", "then", "if", "else", "here", "from", "at", "except"})
"""The words that can follow a piece's name. Any other word there shows that the name was an amount."""
RESERVED = AFTER_GOODS | {
    "adjacent", "all", "any", "do", "none", "not", "pay", "piece", "players", "produce", "random", "rule",
    "same", "season", "take", "the", "tiles", "upgraded",
}  # fmt: skip
"""The words that cannot be names."""
ORIGINAL_KEYWORDS = RESERVED | {
    "a", "as", "best_rival", "bids", "boat", "boats", "build", "cargo", "chosen", "count", "counts",
    "deal", "draft", "each", "end", "free", "gain", "homes", "is", "linked", "load", "longest_loop", "max",
    "may", "min", "most", "on", "out", "outbid", "owner", "per", "player", "produces",
    "rival", "set", "settle", "start", "table", "times", "to", "total", "transport", "turns", "up", "upgrade",
    "use", "when", "where",
}  # fmt: skip
"""Where a word could be a keyword or one of the pack's names, only these are read as the keyword."""
