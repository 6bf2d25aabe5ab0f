"""The party and the catalog, to and from spreadsheets.

A party's way in: `files` gives tabs of text, `layout` finds the tables in them, `people` and `columns` say who and
what each line is, `reading` fills drafts and collects `doubts`, and `plan` compares the drafts with the campaign.
"""
