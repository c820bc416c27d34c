// Usage: desktop console|detached "COMMAND LINE"
// Starts a program as a double click does, with no streams, and ends with its status. Windows
// gives it a console, unless it knows of the manifest's consoleAllocationPolicy; Wine does not.
// The text of a message box that it shows is copied to box.txt.
#include <stdio.h>
#include <windows.h>

int main(int argc, char **argv) {
	STARTUPINFO startup = {sizeof startup};
	PROCESS_INFORMATION process;
	DWORD status, flags = strcmp(argv[1], "console") == 0 ? CREATE_NEW_CONSOLE : DETACHED_PROCESS;
	if (!CreateProcess(NULL, argv[2], NULL, NULL, FALSE, flags, NULL, NULL, &startup, &process))
		return 100;
	while (WaitForSingleObject(process.hProcess, 50) == WAIT_TIMEOUT) {
		char text[1000];
		if (GetDlgItemText(FindWindow("#32770", "q2vk"), 0xffff, text, sizeof text)) {
			FILE *file = fopen("box.txt", "w");
			fputs(text, file);
			fclose(file);
		}
	}
	GetExitCodeProcess(process.hProcess, &status);
	return status;
}
