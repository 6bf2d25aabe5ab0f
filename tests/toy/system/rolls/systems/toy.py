from rules.toy import Check

from rolls.receipts import phrase
from rolls.systems import Effects, RollSystem
from rules.checks import Outcome


class Toy(RollSystem):
    phrases = {"compared": "%(total)d against a mark of %(mark)d."}

    def check(self, attempt):
        knack = attempt.ratings.flat if attempt.line.value is None else attempt.line.value
        net = attempt.conditions["advantages"] - attempt.conditions["disadvantages"]
        return Check((knack or 0) + net, attempt.table_rules["mark"])

    def explain(self, receipt, attempt, result, luck):
        mark = receipt["target"]["value"] = self.check(attempt).target
        receipt["target"]["reason"] = phrase(result.reason, total=result.total, mark=mark)

    def caption(self, attempt):
        return f"2d6{self.check(attempt).bonus:+}"

    def row(self, attempt):
        return {"dice": self.caption(attempt)}

    def effects(self, attempt, outcome):
        return Effects({"grit": 1} if outcome == Outcome.FAILURE else {})


system = Toy()
