"""Which of the known authors wrote each post, each account, or each stretch of a long text?"""
