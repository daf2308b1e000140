#pragma once

#include "CoreMinimal.h"

#include <jibarm/jibarm.h>

#if !UE_BUILD_SHIPPING

class IWebSocket;

/// Carries a camera's messages to and from Jibarm's editor. The camera must outlive it.
class FJibarmEditorLink
{
public:
    FJibarmEditorLink(jibarm_camera *InCamera, const FString &InName, const FString &InAddress, const FString &InCode);
    FJibarmEditorLink(const FJibarmEditorLink &) = delete;
    FJibarmEditorLink &operator=(const FJibarmEditorLink &) = delete;
    ~FJibarmEditorLink();

    /// The camera plays the editor's settings, and takes no others.
    bool IsLinked() const { return bIsLinked; }
    /// Connects, receives and sends, with no waiting. Gives the newest bundle that came, for the caller to destroy.
    jibarm_bundle *Poll();

private:
    void Connect();
    void Collect(const void *Data, SIZE_T Size, bool bIsLast);
    jibarm_bundle *Receive();
    void Send();
    void Close();

    jibarm_camera *Camera;
    FString Name;
    FString Address;
    FString Code;
    TSharedPtr<IWebSocket> Socket;
    double NextTry = 0;
    // The socket's events only note what happened, since it must not be closed from within one.
    bool bHasConnected = false;
    bool bHasEnded = false;
    TArray<uint8> Arrived;
    TArray<int32> MessageEnds;
    uint64 SentUnanswered = 0;
    bool bIsOpen = false;
    bool bIsLinked = false;
    FString ToldProblem;
};

#endif
