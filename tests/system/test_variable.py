"""gpu-clinic fix where the cure is a variable in the user's own settings."""

import os
from pathlib import Path

import staged
from staged import fix, run, write

VARIABLES = Path("/home/tester/.config/environment.d/90-gpu-clinic.conf")


class AsUser(staged.Case):
    def test_variable(self):
        self.expect(fix("--yes", user="tester"), 0, "next log in")
        self.assertIn("\nRUSTICL_ENABLE=radeonsi\n", VARIABLES.read_text())
        self.expect(fix("--yes", user="tester"), 1)
        self.expect(fix("--undo", user="tester"), 0, "is undone")
        self.assertFalse(Path("/home/tester/.config").exists())

    def test_variable_beside_the_users_own_lines(self):
        self.expect(run("mkdir", "-p", VARIABLES.parent, user="tester"), 0)
        own = b"\xef\xbb\xbf# caf\xe9\r\nOTHER=1"
        os.chown(write(VARIABLES, own), 1000, 1000)
        self.expect(fix("--yes", user="tester"), 0)
        self.assertEqual(VARIABLES.read_bytes(), own + b"\nRUSTICL_ENABLE=radeonsi\n")
        self.expect(fix("--undo", user="tester"), 0)
        self.assertEqual(VARIABLES.read_bytes(), own)

    def test_root_keeps_out_of_a_users_home(self):
        self.expect(fix("--yes", HOME="/home/tester"), 1, "another account can change")
        self.expect(fix("--yes", SUDO_USER="tester", SUDO_UID="1000"), 1, "without sudo")
        self.expect(fix("--yes", user="tester"), 0)
        self.expect(fix("--undo", HOME="/home/tester"), 1, "Root does not rely on")
        self.assertTrue(VARIABLES.exists())


staged.main()
