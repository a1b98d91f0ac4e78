"""The tools that send an email, and list and withdraw those that are scheduled."""

from tools.mail.scheduled import ListScheduled, WithdrawMail
from tools.mail.send import SendEmail

TOOLS = (SendEmail(), ListScheduled(), WithdrawMail())
