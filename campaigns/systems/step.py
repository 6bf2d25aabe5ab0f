from django.utils.translation import gettext_lazy as _

from campaigns.systems import CampaignSystem


class Step(CampaignSystem):
    label = _("Step dice")
    summary = _("Each skill is a die from d4 to d12; 4 or more succeeds.")


system = Step()
