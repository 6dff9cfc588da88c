from tests.writeback.machine import explore


def test_the_write_rules_hold_whatever_happens():
    explore()
