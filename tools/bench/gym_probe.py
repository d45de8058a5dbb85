"""Prints the milliseconds of CPU that a step of Gymnasium takes. A release runs this too."""

import sys
import time

import gymnasium

WARM_UP_STEPS = 200


def main(level: str, seconds: float) -> None:
    environment = gymnasium.make("hellcast.gym:Hellcast-v0", level=level)
    environment.reset(seed=0)
    environment.action_space.seed(0)

    def step() -> None:
        _, _, terminated, truncated, _ = environment.step(environment.action_space.sample())
        if terminated or truncated:
            environment.reset()

    for _ in range(WARM_UP_STEPS):
        step()
    steps = 0
    began = time.process_time()
    while time.process_time() - began < seconds:
        step()
        steps += 1
    print(1000 * (time.process_time() - began) / steps)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
