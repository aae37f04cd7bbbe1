"""Ask the bot about a position, and then lose to it with a clock running."""

from kingsafe import Board, BotEngine, Color, Game, Player

board = Board("2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w")
found = BotEngine().analyse(board)
print(f"{board.san(found.move)} mates in {found.mate}")

bot = BotEngine(level=5, seed=1)
game = Game(Player("You", Color.WHITE), Player("Bot", Color.BLACK), clock="5m+2s")
while game.outcome is None:
    if game.current is Color.WHITE:
        move = min(game.board.legal_moves(), key=str)  # your own choice goes here
    else:
        move = bot.choose_move(game)
    print(game.board.san(move), end=" ")
    game.play(move)
print(game.outcome)
