from campaigns.numbers import NumberField
from campaigns.systems import CampaignSystem


class Toy(CampaignSystem):
    label = "Two dice"
    summary = "2d6 and a knack must reach the mark."

    def rule_fields(self):
        return {"mark": NumberField(label="The mark", min_value=2, max_value=15, initial=8)}


system = Toy()
