subdir('knowledge')
subdir('polkit')
subdir('man')
subdir('completions')
if get_option('gui')
  subdir('desktop')
endif
