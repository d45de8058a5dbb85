"""Which track plays where."""

INSTRUMENTS = "GENMIDI"
TITLE = "D_DM2INT"  # Freedoom's own title tune is over in ten seconds
# In the order of Freedoom's maps.
_LEVELS = (
    "RUNNIN STALKS COUNTD BETWEE DOOM THE_DA SHAWN DDTBLU IN_CIT DEAD STLKS2 THEDA2 DOOM2 DDTBL2 "
    "RUNNI2 DEAD2 STLKS3 ROMERO SHAWN2 MESSAG COUNT2 DDTBL3 AMPIE THEDA3 ADRIAN MESSG2 ROMER2 "
    "TENSE SHAWN3 OPENIN EVIL ULTIMA"
)
LEVELS = tuple(f"D_{name}" for name in _LEVELS.split())


def track_for(depth: int) -> str:
    return LEVELS[(depth - 1) % len(LEVELS)]


def music_in_use() -> set[str]:
    return {INSTRUMENTS, TITLE, *LEVELS}
