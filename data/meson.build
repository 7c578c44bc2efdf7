subdir('knowledge')
