subdir('knowledge')
subdir('polkit')
subdir('man')
subdir('completions')
