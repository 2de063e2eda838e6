"""Fill Numba's cache while the image is built, so that a container need not compile."""

from plyground.engine.evolution.neat.compiled import loading
from plyground.engine.learning.selfplay import trainer

import plyground

for name in plyground.registered("game"):
    plyground.game(name).warm_up()
loading.load()
for game in (plyground.game("connect4"), plyground.game("hex"), plyground.game("mnk", rows=4)):
    trainer.warm_up(game)
