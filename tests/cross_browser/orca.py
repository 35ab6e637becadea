"""The Orca screen reader, with a voice that writes what it says to a file."""

import subprocess

from tests.support.waiting import wait_until

SPEECH_DISPATCHER = """AudioOutputMethod "libao"
AddModule "file" "sd_generic" "file.conf"
DefaultModule file
"""
# The delimiter is one that no page uses, so that an utterance is never split.
VOICE = r"""GenericExecuteSynth "echo \'$DATA\' >> {transcript}"
GenericDelimiters "¬"
GenericMaxChunkLength 1000
GenericLanguage "en" "en" "utf-8"
AddVoice "en" "MALE1" "file"
DefaultVoice "file"
"""


class Orca:
    """Start it before the browser, which looks for a screen reader only as it starts."""

    def __init__(self, desktop):
        self._desktop, self._heard = desktop, 0
        self._transcript = desktop.home / "transcript"
        self._transcript.touch()
        settings = desktop.home / ".config/speech-dispatcher"
        (settings / "modules").mkdir(parents=True)
        (settings / "speechd.conf").write_text(SPEECH_DISPATCHER)
        (settings / "modules/file.conf").write_text(VOICE.format(transcript=self._transcript))
        (desktop.home / ".libao").write_text("default_driver=null\n")
        desktop.env["GNOME_ACCESSIBILITY"] = "1"
        desktop.start("speech-dispatcher", "--run-single", "--timeout", "0")
        wait_until((desktop.home / "run/speech-dispatcher/speechd.sock").exists, "speech")
        desktop.start("orca")
        self.says("Screen reader on")

    def press(self, key):
        """A real key, which Orca sees first and may keep. WebDriver's keys would pass it by."""
        command = ["xdotool", "key", "space" if key == " " else key]
        subprocess.run(command, env=self._desktop.env, check=True)

    def news(self):
        """What it has said since the last words that were waited for."""
        return " ".join(self._transcript.read_text().split())[self._heard :]

    def says(self, words):
        """Waits for the words, and returns all that was said up to their end."""
        try:
            wait_until(lambda: words in self.news(), f"Orca to say {words!r}")
        except TimeoutError as error:
            error.add_note(f"It said: {self.news()}\nAll of it:\n{self._transcript.read_text()}")
            raise
        said = "".join(self.news().partition(words)[:2])
        self._heard += len(said)
        return said
