subdir('knowledge')
subdir('polkit')
