#pragma once
int checksum(int index);
