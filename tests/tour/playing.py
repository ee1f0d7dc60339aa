"""Playing City Tour with the tidy bot."""

from coinrush_widget import bots


def play(run, actions=10**6):
    while actions and not (run.won or run.lost):
        move = bots.tidy(run.game)
        run.game.move(*move) if move else run.game.deal()
        actions -= 1
    return run


def clear(tour, cities):
    for city in tour.cities[:cities]:
        for stage in range(3):
            tour.finish(play(tour.start_stage(city, stage)))
    return tour


def earn_a_shuffle(tour):
    before = tour.shuffles
    while tour.shuffles == before:
        tour.finish(play(tour.start_mashup(seed=5)))
    return tour
