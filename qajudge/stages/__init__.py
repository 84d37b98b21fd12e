"""One check a file. A new built-in stage is a file here and a line in `BUILT_IN`."""

# In the order in which they run, and so in which a row's reasons are listed: causes first.
BUILT_IN = (
    "length:Length",
    "schema:Schema",
    "garbled_text:GarbledText",
    "prompt_leak:PromptLeak",
    "placeholder:Placeholder",
    "ai_boilerplate:AiBoilerplate",
    "refusal:Refusal",
    "substance:Substance",
    "repetition:Repetition",
    "truncated:Truncated",
    "wrong_language:WrongLanguage",
    "missing_context:MissingContext",
    "citation:Citation",
    "bible_references:BibleReferences",
    "principles:Principles",
    "contaminated:Contaminated",
    "support:Support",
    "duplicate:SameRow",
    "duplicate:Duplicate",
    "near_duplicate:NearDuplicate",
    "nli:LocalNli",
    "nli_by_llm:NliByLlm",
    "rubric:RubricJudges",
    "consistency:Consistency",
)
