"""The desktop entry and the type of report files, as a file manager meets them."""

import shutil
import subprocess
import sys
import unittest

import harness

REPORT_TYPE = "application/x-gpu-clinic-report+json"
GUESS = "import sys; from gi.repository import Gio; print(Gio.content_type_guess(sys.argv[1])[0])"


class FileType(harness.WindowTest):
    @unittest.skipUnless(shutil.which("update-mime-database"), "needs shared-mime-info")
    def test_it_claims_its_reports_and_no_other_json(self):
        data = self.sandbox.root
        (data / "mime/packages").mkdir(parents=True)
        shutil.copy(harness.SOURCE / f"data/desktop/{harness.APP_ID}.mime.xml",
                    data / "mime/packages")
        subprocess.run(["update-mime-database", data / "mime"], check=True, capture_output=True)

        def type_of(name):
            return subprocess.check_output([sys.executable, "-c", GUESS, name], text=True,
                                           env={"XDG_DATA_HOME": str(data)}).strip()

        self.assertEqual(type_of("laptop.gpu-clinic.json"), REPORT_TYPE)
        self.assertNotEqual(type_of("package.json"), REPORT_TYPE)
        self.assertIn(f"MimeType={REPORT_TYPE};",
                      (harness.BUILD / f"data/desktop/{harness.APP_ID}.desktop.in").read_text())
