"""Local NLI classifiers: does a premise entail a claim, contradict it, or neither?"""
