from core.base.plurals import counted


def test_only_one_is_singular():
    assert counted(1, "enemy", "enemies") == "1 enemy"
    assert counted(0, "enemy", "enemies") == "0 enemies"
    assert counted(1.5, "cell") == "1.5 cells"
    assert counted(1200, "step") == "1,200 steps"
