/* The style sheet of the HTML report: light and dark, from a phone's width up, and on paper. */
#pragma once

extern const char clinic_html_style[];
