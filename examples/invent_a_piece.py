"""Put a camel on a small board, and have two levels of the bot play it out."""

from kingsafe import Board, BotEngine, Color, Game, Player, Variant, pgn

mini = Variant(
    "mini",
    start="rlqkr/ppppp/5/5/PPPPP/RLQKR w - - 0 1",
    pieces={"L": "C"},
    piece_names={"L": "camel"},
    promotions="QRL",
    double_step_rank=None,
)
bots = {Color.WHITE: BotEngine(level=6, seed=1), Color.BLACK: BotEngine(level=1, seed=1)}
game = Game(Player("Six", Color.WHITE), Player("One", Color.BLACK), board=Board(variant=mini))
while game.outcome is None:
    game.play(bots[game.current].choose_move(game))
print(pgn.Record.from_game(game))
