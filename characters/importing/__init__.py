"""The party and the catalog, to and from spreadsheets.

A party's way in: `files` gives tabs of text, `cutting` cuts them into `tables`, and `kinds`, `columns` and `people`
guess what each table and line is. Every guess is one of the `questions`, which the GM can answer otherwise. `reading`
fills drafts, `plan` compares them with the campaign and the last import, and `writing` stores the difference.
"""
