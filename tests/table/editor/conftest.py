from tests.contract.conftest import seat_table

__all__ = ["seat_table"]
