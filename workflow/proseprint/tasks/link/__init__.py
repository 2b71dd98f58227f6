"""Which of many accounts are one person's?"""
