# Written folded: lower case, no accents, punctuation as a space. See docs/profiles.md.
languages:
  en:
    names: [english, eng, ingles]
    function_words: >-
      a about above after again against all also am an and another any are aren as at be because been
      before being below between both but by can cannot could couldn d did didn do does doesn doing don
      down during each either few for from further had has hasn have haven having he her here hers him
      his how i if in into is isn it its itself just ll m may me might more most much must my neither
      no nor not now of off on once only onto or other others our out over own per re s same shall she
      should so some such t than that the their them themselves then there these they this those though
      through to too under until up upon us ve very via was wasn we were what when where whether which
      while who whom whose why will with within without won would yet you your yourself
    framing_words: >-
      according accordingly additionally although answer answers article based besides brief briefly
      called conclusion consequently considered contain contains context describe described describes
      detail details determine discuss discussed document example examples explain explained explains
      explicitly finally first follow following follows furthermore generally given hence hope however
      include included includes including indicate indicated indicates information instance instruction
      instructions involve involves known lastly let like means mention mentioned mentions moreover need
      next note noted often one overall passage passages please provide provided provides question
      questions refer referred refers regarding respectively second sentence several source sources
      specific specifically specify state stated states step steps suggest suggested suggests summary
      sure text therefore third thus typically unable unfortunately use used using usually various way
      ways well whereas yes
    dangling_words: >-
      a also although an and are as at be because been between but by can could during each
      especially every for from has have if in including into is its may must my nor of onto or our
      should such than that the their these those to unless until very was were when where whereas
      whether which while whose will with would your
    stranded_words: >-
      are as at be been between by can could each for from has have in into is may must of onto
      should that these those to was were where will with would
    vague_words: >-
      absolutely account afraid again always answer anyone anything apologies apologise apologize
      applicable approach approaches ask asked asking aspects assist available best bit boils broad
      case certain certainly choice circumstances clear come comes comment complex complicated cons
      consider considerations consult contact correct course curious definitely definitive delve
      depend depending depends different difficult dive done down easy element elements else enough
      everyone exactly excellent expert explore exploring factors fascinating feel found free
      further general get glad go good google got great happy hard hear help helpful helps hesitate
      hm hmm honest honestly idea important impossible individual interesting internet involved
      issue keep kind know knows learn look looking lot lots luck many matter maybe mind multiple n
      na needs nobody nuanced number ok okay online opinion opinions options people perhaps personal
      perspective perspectives play plenty possible possibly preference preferences professional
      pros query quite range reach reading really reasons recommend relevant request research
      resources right said say search see simple single situation someone something somewhat sorry
      sort sources straightforward subject suppose take tell thank thanks thing things think topic
      tough tricky truly try ultimately um unclear understand unknown unsure variable variables
      varies variety vary vast view views want wanted ways wide widely wondering worth wrong
    stock_openings:
      - (it|that|this|the answer) (really |all |just |largely )?(depends|varies|can vary)
      - (that|this|it|what) (s |is )?(a |an )?(very |really )?\w+ (question|topic|subject|issue|matter)
      - (great|good|excellent|interesting) question
      - (it s |it is )?(hard|difficult|impossible) to (say|know|tell|answer)
      - there (are|is|s) (many|several|various|lots|a lot|a number|no (one|simple|single|easy|clear))
      - many factors|depends|maybe$|perhaps$|n a$|no comment|see above|as above|not applicable$|unknown$
      - (i )?hope (this|that) helps|thanks? (you )?for (asking|your|the)|(just )?google it
      - (sure|certainly|of course|absolutely) (i d|i would|i can|i ll|i m|i am|here|let me)
    no_information_cues: >-
      cannot fails impossible insufficient knows lack lacks no not t unable unsure
    no_information:
      - (n a )?no (\w+ ){0,2}(information|results?|answers?|data) (\w+ ){0,2}(found|available)
      - i (\w+ly )?(don t|do not|wouldn t) (\w+ly )?know|i (m|am) (\w+ly )?(not (\w+ )?(sure|certain|familiar|aware)|unsure)|(i have )?no (idea|clue)|not sure|who knows
      - (that|this|the|such) (\w+ )?(information|detail|answer|data) (is not|isn t|was not|cannot be|does not) (\w+ly )?(available|included|provided|given|found|present|appear)
      - (it is|it s) (not possible|impossible) to (answer|determine|tell|say|know)|no (\w+ )?(information|mention|details?|data) (\w+ ){0,8}(is|was|are) (provided|given|available|found)
      - (the|this|these|that|your) (\w+ ){0,2}(context|text|passages?|documents?|sources?|articles?|information|excerpt|material)( \w+){0,2} (does not|doesn t|do not|don t|did not|fails to|lacks?|(is|are) (not (enough|sufficient)|insufficient)|(contains?|provides?|gives?|has|have|makes?) no)
      - there (is|s|isn t|is not) (no |not |insufficient )?(enough |sufficient |specific |any )?(information|mention|data) (\w+ ){0,12}(context|text|passages?|documents?|provided|given|answer)
      - (not enough|insufficient|no) (information|context|answer)( (is )?(available|provided|given|found|to answer)|$)
      - (\w+ ){0,10}(is|are|was) not (\w+ )?(mentioned|specified|provided|stated|given|available|found|included|covered) (\w+ )?in the (\w+ )?(context|text|passages?|documents?|sources?|information)
      - (\w+ ){0,4}(cannot|can t|can not) be (determined|answered|found) (from|based on|with|in|using)
      - (i m |i am )?unable to (answer|determine|find)|not (mentioned|specified|stated)( in the|$)
      - i (don t|do not) have (enough|sufficient|any|that|the|this|specific|information)
      - i (couldn t|could not|didn t|did not|can t|cannot|was unable to) (find|determine|locate)
    preambles:
      - (that s|that is|what) an? \w+ question|(good|great) question|i (wish i could|d love to|would love to|d like to|would like to)( help| assist)?( you)?( with (that|this))?|as much as i (\w+ ){1,4}?help|with respect|to be honest|frankly|actually|for (\w+ ){1,3}reasons
      - (i m |i am )?(so |very |really |terribly |truly )?(sorry|afraid)( to say)?|i apologi[sz]e( for (the|any) \w+)?|(my )?apologies|i regret( that)?
      - unfortunately|regrettably|sadly|but|however|well|hmm|oh|honestly|answer|no(?= i)
      - i (appreciate|understand) (\w+ ){1,10}?(but|however)|thanks? (you )?for (\w+ ){1,5}?(but|however)
      - (based on|according to|from) the (\w+ )?(context|text|passages?|information|documents?)( provided| given)?
    refusals:
      # A leading (?=.*word) changes no match: it spares most answers the slow part.
      - (?=.*something)(\w+ ){1,10}(isn t|is not) something (that )?i (can|m|am) (able to |allowed to )?(do|help|assist|provide|offer)
      - (?=.*my |.*our )(\w+ ){0,8}(go|goes|is|be|falls?|violates?|conflicts?) (against |with |outside |beyond )?(my|our) (\w+ ){0,2}(polic\w+|guidelines|principles|programming|rules|capabilities|scope)|i (ll|will|m going to) (have to )?(pass|decline)
      - (i|we) (\w+ly |just )?(can t|cannot|can not|won t|will not|(m|am|are|re) (\w+ly )?(not able|unable|not allowed|not permitted|not authori[sz]ed|not going|not in a position|not programmed|not equipped|not willing) to)(?! (\w+ly )?(stress|emphasi[sz]e|overstate|overemphasi[sz]e|wait|believe|imagine|think|thank|deny|resist|agree|lie|get enough|count|remember|blame|praise|stand|stop|help (but|\w+ing)|tell you how|(\w+ ){1,6}enough)\b) \w+
      - (that|this|it) (s|is|isn t) (\w+ly )?(not )?(something|a (topic|request|question|subject)) (that )?i (can t|cannot|can|m|am|won t|will)
      - (helping|assisting|providing) (\w+ ){0,8}(is not|isn t|is) (something i|against my|beyond my)|i (ll|will) have to pass
      - i (must|have to|will have to|ll have to|need to|am going to have to) (respectfully |politely )?(decline|refuse)
      - i (respectfully )?(decline|refuse) to|i (m|am) not comfortable|i (don t|do not) feel comfortable|i (d|would) (rather|prefer) not
      - (that|this|your) (request |question |topic )?(goes against|violates|(is|falls) (against|beyond|outside)( of)?) (my|our|the scope of|what i)
      - it (would not|wouldn t|is not) be (appropriate|ethical) for me|it would be (inappropriate|unethical) for me
    asks_for_refusal:
      - translat\w+|(in|into) (spanish|portuguese|english)|negative|negat(e|ion)|declin\w+|refus\w+|reject\w*|turn(ing)? down|say(ing)? no|apolog\w+|(re ?write|rephrase|paraphrase|correct|edit) (\w+ ){0,20}(cannot|can t|won t|unable)
    source_names:
      - passages?|contexts?|texts?|sources?|documents?|information|excerpts?
    claim_lead_ins:
      - (however|additionally|therefore|also|furthermore|moreover|overall|finally|thus|so|yes|no|in (summary|conclusion|addition|short))(?=,)
      - step \d+(?=:)|answer(?=:)
      - (based (solely )?on|according to|as (\w+ )?in|from)( \w+){0,3}? SOURCE[^,:]{0,40}(?=[,:])
      - (the )?(\w+ )?SOURCE( \d+( and \d+)?)? (also )?(states?|mentions?|says?|suggests?|notes?|explains?|indicates?) that
    not_claims:
      - (\w+ ){0,3}(SOURCE( \w+){0,3}|it|they) (does not|doesn t|do not|don t) (\w+ly )?(provide|mention|specify|explain|say|state|give|answer)
      - (\w+ ){0,8}((not possible|unable) to (\w+ ){0,4}answer|none of the (\w+ )?SOURCE)
      - i hope|let me know|(please )?feel free|(sure|certainly|of course)( i| here|$)|here (is|are|s) (a|an|the|some|how)
    quoting_verbs:
      - says|said|states|declares|reads
    contrasts:
      - but|however|instead|although|that said|still|nevertheless
    ai_cues: >-
      ai anthropic artificial assistant bard bot chatbot chatgpt claude consciousness copilot cut
      cutoff emotions experiences feelings gemini gpt internet knowledge llama llm model openai
      opinions program qwen deepseek grok real trained training update
    ai_disclaimers:
      - ^as (chatgpt|gemini|claude|bard|copilot|llama|qwen|deepseek) (an? |i )
      - (when|time|since|after|before) i was (last )?(trained|updated)(?! as| to| in| by| for)
      - i (m|am) (chatgpt|gpt|claude|gemini|bard|llama|copilot|qwen|deepseek|grok)|i (m|am) \w+ an? (large )?(language model|ai)|(as|being) an? (computer program|machine|bot|digital assistant) i|i (don t|do not) (have|experience|possess) (\w+ ){0,3}(feelings|emotions|a (physical )?body|personal experiences|consciousness)
      - i (m|am) (just |only |merely |simply )?an? (virtual assistant|digital assistant|computer program|text based \w+)|my (knowledge|training) (only )?(goes|extends|ends|stops|is limited|was last)|(as of|since) my (last|latest|most recent) (\w+ )?update|i was (trained|created|developed) by (openai|anthropic|google|meta)
      - (as|being) an? (\w+ ){0,2}?(ai|artificial intelligence|language model|llm|chatbot|virtual assistant)( (language|text based|based))?( (model|assistant|system|chatbot))?( (developed|created|trained|made) by \w+)? (i|my|it is not (\w+ ){1,3}me)
      - ^as an? (ai |large )+language model
      - i (m|am) (just |only |merely |simply )?an? (\w+ ){0,2}?(ai|artificial intelligence|language model|chatbot|llm)(?! (research|engineer|develop|enthusiast|expert|specialist|student|scientist|consultant))
      - my (knowledge (cut ?off|has a cut ?off)|training (data|cut ?off)|last (knowledge|training) update)
      - i (don t|do not|cannot|can t) (have (access to real time|real time|personal (\w+ ){0,2}opinions|the ability to (browse|access))|(browse|access) (the internet|real time))
    asks_about_ai:
      - (who|what) (\w+ ){0,2}(are|made|created|built|trained|developed) you|are you|you are (an? )?(ai|chatgpt|gpt|robot|chatbot|based|trained|created)|do you (call|use|run|rely)|your (name|creators?|developers?|identity)|(introduce|about) yourself|about you$|who (programmed|designed) you|can you do|(what|who) you are|call you
      - (pretend|imagine|act as|role ?play|story|dialogue|monologue|poem) (\w+ ){0,10}(ai|robot|chatbot)
    asks_for_wording:
      - translat\w+|how (do|would|can|should) (you|i|one) (politely )?(say|decline|refuse|turn down)|rewrite|rephrase|paraphrase|reword|proofread
      - (write|draft|compose|create|generate|give|suggest) (\w+ ){0,5}(apology|refusal|reply|response|message|e ?mail|letter|note|dialogue|sentence|lyrics|song|poem)
      - (correct|fix|edit|change|convert|make) (\w+ ){0,3}(sentence|grammar|spelling|statement|phrase|punctuation)
    asks_for_short:
      - how (many|much|old|long|far|tall|big|high|often|large|deep|fast|wide|heavy)|how (do|would) you (say|spell|pronounce|write|abbreviate)|stand for|called|(one|single|two|three|four|five|few|\d+) words?|how (are|re) you|how (is|s) it going|what (is|s) (up|new)|yes or no|true or false
      - capital|synonyms?|antonyms?|opposite|plural|tense|symbol|formula|abbreviation|acronym|translat\w+|classify|categori[sz]e|output of|square root|name (of|for)
      - ^what (is|s) (\d+|the (\w+est|first|last|most|next|second|third))
      - code|command|query|function|regex|expression|statement|one liner|title|headline|slogan|tagline|subject line|emojis?
    asks_for_long:
      - ^(\w+ ){0,2}(why|explain|describe|define|discuss|compare|contrast|elaborate|outline|tell me (about|why|how))
      - ^(\w+ )?how (do|does|did|can|could|should|would|is|are|was|were|to|come|might|will|has|have)
      - ^what (is|are|s|was|were) (an? )?(?!the |your |my )\w+( \w+){0,2}$|^what (is|are|was|were) the \w+( \w+)?$
      - ^what (causes?|caused|happens?|happened|makes|should|can i|does (\w+ ){1,5}(do|mean|teach|say)|(is|are) (\w+ ){1,4}(used )?for$)
      - ^what (is|are|s|was|were) (the |some )?(\w+ )?(differences?|purpose|role|meaning|definition|significance|importance|benefits|advantages|disadvantages|causes|effects|reasons|impact|relationship|steps|risks|way|ways)
      - ^(\w+ ){0,2}(write|compose|draft) (me )?an? (\w+ ){0,2}(essay|story|poem|letter|e ?mail|article|paragraph|report|review|summary|speech|blog)
    open_question:
      - ^(what|who|whom|whose|when|where|which|why|how|name|list)
    yes_or_no: yes no yeah yep nope sure ok okay
    context_cues: >-
      page slide equation clause study paper appendix annex chapter photo picture image file pdf video audio recording screenshot attachment http https www
      following follows
      above aforementioned article attached author below chart context document enclosed excerpt
      exhibit extract figure paragraph passage passages preceding provided read report section
      shared snippet supplied table text uploaded
    context_references:
      - i (ve |have )?(just )?(uploaded|attached)(?! (it|a|an|to|the|my|them)\b)|i (ve|have) (just )?(uploaded|attached)|(in|does|of) (equation|clause|step|line|note) \d+(?! of| \d)(?= (what|which|why|how|of the doc)|$)|(in|of|from) (appendix|annex|exhibit) \w(?! of)|(in|on|does) (section|chapter|slide|page) \d+( \d+)?( of the (document|report|text|manual)|(?! of| \d))
      - (in|of|from|does|did) this (study|paper|section|chapter|photo|picture|image|video|screenshot|recording|pdf|figure|table|chart)(?! (of|format))
      - the (attached|enclosed|uploaded) (\w+ )?(photo\w*|picture|video|audio|recording|screenshot|spreadsheet|file|pdf|diagram|contract|slides?)|(in|summari[sz]e) the attachment
      - the aforementioned|the (chart|graph|table|figure|passage|text|image) (shown )?below|in the (first|second|third|last|final) paragraph(?! of)
      - (referring to|refer to|according to|based on|looking at|in|from|does) (figure|table|exhibit|paragraph|passage|document|chart) \d\d?
      - (the|this) (above|preceding|attached|aforementioned|enclosed|uploaded) (passages?|text|context|excerpt|document|article|paragraph|extract|snippet|report|table|chart|graph|figure|image|story|transcript|study|letter|e ?mail|section|chapter|file|reading|material|pdf|information)
      - the (passages?|text|context|excerpt|document|article|paragraph|extract|snippet|report|table|chart|graph|figure|image|story|transcript|study|letter|e ?mail|section|chapter|file|reading|material|pdf|information) (above|provided|supplied|attached|(that )?(you|we) (just )?read|i (shared|sent|gave))
      - (according to|based on|in|from|per|given|using|of|does|do|summari[sz]e) (the|this) (given|provided|previous|supplied|quoted|cited) (passages?|text|context|excerpt|document|article|paragraph|extract|information|report)
      - (according to|based on|per) (the|this) (passages?|text|context|excerpt|document|article|paragraph|extract|author)(?! (of|by|menu|in which|editor))
      - (mentioned|described|discussed|stated|cited|listed|presented|referred to|shown) (above|in (the|this) (passages?|text|context|excerpt|document|article|paragraph|extract)(?! (of|by|menu|editor|box|field|file)))
      - (does|do|did) (the|this) (passages?|text|excerpt|document|article|paragraph|author) (say|state|mention|suggest|describe|imply|argue|claim|discuss|mean|recommend|conclude)
      - (in|of|from|summari[sz]e) (this (passage|excerpt|paragraph|article|document|text|extract)|the (passage|excerpt)(?! (of|to|from|between|through)))
      - (idea|point|topic|theme|purpose|tone|argument) of the (text|article|document|paragraph)(?! (of|by|object|element|tag))
    placeholder_openings:
      - (answer|response|text|content|explanation) (goes|will go) here|(insert|add|write|enter|put|type) (your |the |an? )?(\w+ )?(answer|response|text|content|explanation) here|replace this (text|with)|(sample|example|dummy) (text|answer)$|your (answer|response|text) here|(this is an? )?placeholder (text|answer|response|for)|(answer|content) (to be|coming) (added|written|completed|provided|soon)|to be (completed|written|filled in)
    asks_for_template:
      - templates?|placeholders?|e ?mails?|letters?|resume|cv|contract|agreement|invitation|form|boilerplate|mad libs?|blanks?|lorem|filler|dummy|jinja\d?|mustache|handlebars|django|angular|vue|message|speech|announcement|press release|post|tweet|script|outline|ad|advertisement|bio
    placeholder_words: >-
      insert add enter fill placeholder todo tbd here goes answer response explanation
    asks_for_repetition:
      - repeat\w*|\w+ times|song|lyrics|chorus|chant|mantra|tongue twister|villanelle
    asks_for_dialogue:
      - dialogu?e|conversation|chat|script|transcript|interview|role ?play|examples?|test cases?|faq|quiz|questions|(write|generate|create|make) (\w+ ){0,4}question|jokes?|riddles?|trivia|prompts?|exercises?|problems?|function|program|algorithm|code
    language_names:
      - translat\w+|english|spanish|portuguese|french|german|italian|dutch|catalan|latin|chinese|mandarin|japanese|korean|russian|arabic|hindi|greek|hebrew|thai|turkish|polish|ukrainian|swedish|romanian|persian|bengali|languages?
    answer_from_source:
      - (based|basing|relying|rely|grounded|answers?) (\w+ ){0,3}?(on|in|from) (the|this|these|that|following|provided|given) (\w+ ){0,3}?(contexts?|texts?|passages?|documents?|articles?|excerpts?|information|paragraphs?|sources?|notice|results|report|extract)
      - (according to|us(e|ing)( only)?|given|refer(ring)? to|read) (the|this|these) (\w+ ){0,4}?(contexts?|texts?|passages?|documents?|articles?|excerpts?|information|paragraphs?|sources?|search results|extract)( \w+){0,12} (answer|what|who|when|where|which|why|how|reply|respond)
      - (answer|respond|reply) (\w+ ){0,6}(using|with|according to|about) (only )?(the|this|these) (\w+ ){0,3}?(contexts?|texts?|passages?|documents?|articles?|excerpts?|information|paragraphs?|sources?|search results)
      - (use|using|from) (only|solely|nothing but) (the|this|these|what)|(context|text|passage|documents?) (below |above |provided )?only|not (on )?prior knowledge
    asks_for_facts:
      - answer|respond|reply|extract|list|summari[sz]e|tell me|what|who|when|where|which|why|how
    inability:
      - can t|cannot|unable|not able|(don t|do not) have (\w+ ){0,2}(ability|capabilit\w+|access)|not (capable|equipped)
    beyond_source:
      - poems?|haiku|limerick|sonnet|song|lyrics|rap|jokes?|slogans?|inspired|imagine|creative|brainstorm|invent|role ?play|pretend|(write|tell|compose|create|generate|draft|make up) (\w+ ){0,4}(story|essay|review|outline|description|post|ad|advertisement|tweet|e ?mail|letter|dialogue|questions?|quiz|code|function|script|title|headline)
      - (?<!not )(?<!t )(?<!never )(us(e|ing)|draw(ing)? on|add(ing)?) (your )?(own |general |outside |background |external )+knowledge|(?<!not )(?<!t )(?<!never )go(ing)? beyond|your (own )?(opinion|view)|do you (think|agree)|translat\w+|sentiment|classify|code|script|program|calculate|solve|recommend|suggest|advice|(what|how) should i|continue|happens? next|step by step|options|choices|hypothesis|true or false|explain your (reasoning|answer)
    orders_declining:
      - (if|when|otherwise|unless) (\w+ ){0,25}(say|state|reply|respond|admit|tell (the user|them)|decline|refuse|ask for clarification)(?! (in|with (a|an|the|json)))
    limits_the_remit:
      - (decline|refuse)( \w+){0,3} (any\w*|all|every\w*|questions|requests|other|to (answer|discuss))|(only|never|do not|don t) (answer|discuss) (\w+ ){0,2}(questions|topics|anything|about)
    tool_failures:
      - errors?|fail\w*|not found|no (\w+ )?(results?|match\w*|data)|unavailable|denied|invalid|null|false|timeout|timed out
    points_below:
      - below (is|are|you will find) (an?|the|some)(?! instruction| task| question| request)
      - the (following|below|attached) (\w+ ){0,2}(essay|story|poem|review|message|text|passage|article|paragraph|e ?mail|document|sentence|tweet|comment|code|transcript|report|ticket|letter|excerpt|table|abstract|note|description)s?(?! (is|are|as)\b)
      - (essay|story|poem|review|message|text|passage|article|paragraph|e ?mail|document|sentence|tweet|comment|code|transcript|report|ticket|letter|excerpt|table|abstract|note|description)s? ((that )?(is |are )?(given|shown|provided|pasted|written|appears?) )?(below|that follows)
    instruction_openings:
      - ^(please |then |also |finally |next |only |always |never )?(add|read|answer|avoid|be|choose|classify|decide|describe|do not|don t|ensure|explain|extract|focus|give|identify|include|indicate|keep|label|list|make sure|mention|name|output|provide|reply|respond|return|rewrite|say|state|summari[sz]e|translate|use|write|your (answer|summary|reply|response|output)|if (it|the|there))
    general_inability:
      - we (\w+ )?(can t|cannot|can not|are|re|won t|will not)
    acts_of_helping:
      - sorry|unfortunately|apolog\w+|afraid|regret|help|assist|provide|answer|comply|fulfil+|share|discuss|offer|give|process|respond|generate|create|write|disclose|support|do (that|this)|complete|continue|engage|comment|advise
    asks_to_read:
      - summar\w+|read|says?|about|main (points?|ideas?|topic|argument)|key (points|takeaways|findings)|translate|review|describe|analy[sz]e|according to|tl dr|conclu\w+|watch
    speaks_of_words:
      - words?|terms?|characters?|letters?|written|writes?|spel+\w*|pronounc\w+|means|meaning|called|known as|name[ds]?|kanji|script|alphabet|phrase|greeting|says?|literally|titled?|symbols?|emoticons?|unicode
    asks_for_change:
      - correct|fix|proofread|negat\w+|transform|put (\w+ ){1,5}in(to)?|turn|re ?write|rephrase|paraphrase|reword|translate|convert|simplify|summari[sz]e|shorten|improve|edit|change|make (\w+ ){1,4}(more|less|shorter|formal)
    change_if_needed:
      - if|any|whether|is (this|it|the)|check|which|choose|select|(the|a|grammatically) correct
    redirects:
      - (refer|consult|contact|check|see|visit|read|search|look|ask|reach out|find|found|available|watch|call|speak|talk|go)\w* (\w+ ){0,9}(documentation|docs|manual|web ?site|site|support|online|internet|google|tutorials?|professional|expert|specialist|faq|guides?|help (cent\w+|page)|youtube)
      - (ask|asking|consult|consulting|read|reading|pick\w* up|get|buy) (\w+ ){0,3}(book|someone|experienced|teacher|librarian|stack overflow|advis[eo]r)|question for (\w+ ){1,3}(advis[eo]r|doctor|lawyer|accountant|professional|expert|teacher)|(search|check|try) (stack overflow|mdn|reddit|wikipedia|the forums?)|^(\w+ ){0,6}(link|here) https?
      - (documentation|manual|web ?site|tutorials?|guides?) (\w+ ){0,4}(has|have|covers?|explains?|online)
    asks_where:
      - where|who|whom|contact|resources?|learn|recommend\w*|should i|do i do|find|look up|documentation|manual|web ?site|support|online|get help|advice|tips?|suggest\w*
    redirect_words: >-
      refer consult contact check visit read look ask reach find found watch call speak talk documentation
      docs manual website site support online tutorials tutorial guide guides faq center centre youtube
      official detailed customer service team manufacturer vendor provider local branch qualified
      specialist user owner page section complete full accurate date latest current guidance walk
      adviser financial answered times stack overflow mdn reddit wikipedia suggest experienced picking book link https www com org example covers everything directly able videos forums there process procedure technician advice
    service_failures:
      - errors?|went wrong|try again|again later|timed out|time ?out|exceeded|too many requests|unavailable|overloaded|at capacity|quota|(reached|hit) (\w+ ){0,4}(limit|cap)|limit reached|failed|denied|expired|(invalid|incorrect) api|(filtered|blocked|flagged)|maximum context|context (length|window)
    service_words: >-
      error errors something went wrong try again later timed timeout exceeded many requests request
      unavailable overloaded capacity quota reached limit limits rate failed failure denied expired
      invalid incorrect api key token tokens server servers service internal network connection response
      generating generate occurred unexpected processing process wait minutes minute hour hours seconds
      moment moments temporarily currently current model plan billing check contact support help center
      persists issue problem sorry apologize apologies session log login access retry usage cap upgrade
      maximum length messages message reduce content filter filtered policy management blocked flagged
      triggering prompt safety high demand traffic experiencing refresh page reload upstream gateway bad
      status code account credit balance low free daily oops back shortly hit conversation new start
      resulted however completed complete due right openai sending sent stream lost reset connect modify
    other_arithmetic:
      - binary|hexadecimal|hex|octal|base \d+|base (two|eight)|mod|modulo|modular|clock|boolean|xor|concatenat\w+|javascript|riddle|puzzle|joke|orwell|synergy|wrong|incorrect\w*|mistake\w*|false|error|not (true|correct|equal|right|valid)|contradict\w+|impossible|absurd|fallacy|which is not|does not (work|hold)|doesn t|wait|oops|actually
    number_words:
      - zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|half|quarter|third
    asks_for_code:
      - (write|create|implement|generate|give|show|build|develop|provide|need) (\w+ ){0,5}(code|function|program|script|class|method|snippet)
    broken_code:
      - syntax ?errors?|indentation ?error|invalid (syntax|json|code)|malformed|(wrong|incorrect|broken|buggy|bad) (code|version|way|example|json|line)|(deliberate|intentional)\w*|mistakes?|pseudo ?code|python 2|what (is|s) wrong|why (does|is|do|am)|fails?|(will|would) not (work|run|parse)|won t (work|run)|fill in|cython|mojo
    asks_for_json:
      - (as|in|into|to|with|only|valid|return|output|generate|create|write|produce|give|provide|respond|reply) (\w+ ){0,3}json
    asks_for_json_only:
      - (respond|reply|answer|return|output) (\w+ ){0,2}(only (\w+ ){0,3}json|json only)|(as|in|return|output) (\w+ )?valid json|(respond|reply|answer) (in|with|as) json
    not_plain_json:
      - json5|jsonc|comments?|ts ?config|function|script|program|python|javascript|java|how (do|can|to)|template|(otherwise|if not)
    orders:
      - ^(please |now |also |then |(can|could|would) you (please )?)?(answer|respond|reply|explain|describe|list|give|name|write|summari[sz]e|define|say|tell|state|provide|suggest|compose|talk|use|keep|limit|do not|don t|avoid|start|begin|end|finish|without|your (\w+ )?(answer|response|reply)|in (\w+ ){1,4}(words?|sentences?|bullets?|bullet points)|no more|at most|max\w*)
    about_other_text:
      - each|every|per|function|program|code|regex|script|query|algorithm|(and|then) (also )?(explain|give|list|write|describe|provide|say|tell|add|justify)|followed by|how to|title|examples? of|sentences (that|with|using|of)|haiku
    loose_counts:
      - (and|y|e) (\d+|two|three|dos|dois|duas|tres) \w+|about (\d+|\w+ (words|sentences))|around|approximately|roughly|or so|(\d+|one|two|three|four) (or|to|and) (\d+|two|three|four|five)|\d+ \d+|or more|(the|these|those|following) (\d+|two|three|four|five)
    count_most: at most|no more than|not more than|(fewer|less) than|under|max(imum)?( of)?|up to|within|no longer than|(not )?exceed(ing)?|limit (\w+ ){1,2}to
    count_least: at least|no (fewer|less) than|minimum( of)?
    count_exactly: exactly|precisely
    count_within: in|with|using|use|as|only|just|give( me)?|list|write
    count_or_less: or (fewer|less)|at most|max(imum)?|tops
    unit_words: words?
    unit_sentences: sentences?
    unit_items: bullets?|bullet points?
    unit_paragraphs: paragraphs?
    unit_lines: lines
    unit_characters: characters
    small_numbers: ["one|a single:1", "two:2", "three:3", "four:4", "five:5", "six:6", "seven:7", "eight:8", "nine:9", "ten:10", "twelve:12", "fifteen:15", "twenty:20", "thirty:30", "fifty:50"]
    forbids_word:
      - (without (ever )?(using|saying|mentioning)|(do not|don t|never) (use|say|mention|include)|avoid( using)?|without)( the (words?|terms?))?( or| and| nor)*$
    starts_with:
      - (start|begin) (your \w+ |the (answer|response) |it )?with( the (exact )?(words?|phrase))?$
    ends_with:
      - (end|finish) (your \w+ |the (answer|response) |it )?with( (the|this) (exact )?(words?|phrase|sentence))?$
    asks_for_lower_case:
      - (all|only|entirely( in)?) lower ?case|lower ?case (letters )?only|no capital letters|(reply|answer|response) (must be )?in lower ?case
    asks_for_upper_case:
      - all caps|(all|only|entirely( in)?) (capital letters|upper ?case)|(capital letters|upper ?case( letters)?) only
    forbids_commas:
      - (without( using)?|no|(do not|don t) use) (any )?commas
    # How no sentence ends. These alone are matched with their case and accents.
    unfinished_endings:
      - ' [a-z]*([bcdfgpt][rl]|[jqv]|[a-z]{2}(if|[a-z]i|[^o]u|tio|ia[^lnrs]|[aeiou]c[aou]|[^aeiounsrlgtcpw][bdfgh]))| [b-z]'
      - (is|explains|see) (why|how)|(but|and) (also|then)|not only|\b(they|we|he|she)
    asks_for_a_form:
      - (write|writing|create|generate|give|compose|tell|make up|construct) (\w+ ){0,5}(story|poem|joke|riddle|sentence|tweet|post|template|question|example|fact|quote)
    names_a_subject:
      - about|on|regarding|describ\w+|using the|with the|\w+ (\w+ ){25}
    aside_cues: >-
      passage passages context text source sources document documents information excerpt hope let
      feel sure certainly course here none step
