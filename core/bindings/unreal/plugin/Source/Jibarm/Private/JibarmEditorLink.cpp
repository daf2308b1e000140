#include "JibarmEditorLink.h"

#if !UE_BUILD_SHIPPING

#include "HAL/PlatformTime.h"
#include "IWebSocket.h"
#include "JibarmCalls.h"
#include "Modules/ModuleManager.h"
#include "WebSocketsModule.h"

using namespace JibarmCalls;

FJibarmEditorLink::FJibarmEditorLink(jibarm_camera *InCamera, const FString &InName, const FString &InAddress,
                                     const FString &InCode)
    : Camera(InCamera), Name(InName), Address(InAddress), Code(InCode)
{
    if (!Address.StartsWith(TEXT("ws://")) && !Address.StartsWith(TEXT("wss://"))) {
        UE_LOG(LogJibarm, Warning, TEXT("the link's address must be like ws://127.0.0.1:47474, and not \"%s\""),
               *Address);
        Address = FString();
    }
}

FJibarmEditorLink::~FJibarmEditorLink()
{
    Close();
}

jibarm_bundle *FJibarmEditorLink::Poll()
{
    if (!Socket && !Address.IsEmpty() && FPlatformTime::Seconds() >= NextTry)
        Connect();
    if (bHasConnected && !bIsOpen)
        bIsOpen = Succeeded(jibarm_camera_link_open(Camera, TCHAR_TO_UTF8(*Name), TCHAR_TO_UTF8(*Code)));
    jibarm_bundle *Bundle = Receive();
    Send();
    if (bHasEnded)
        Close();
    return Bundle;
}

void FJibarmEditorLink::Connect()
{
    Socket = FModuleManager::LoadModuleChecked<FWebSocketsModule>(TEXT("WebSockets")).CreateWebSocket(Address);
    Socket->OnConnected().AddLambda([this] { bHasConnected = true; });
    Socket->OnConnectionError().AddLambda([this](const FString &) { bHasEnded = true; });
    Socket->OnClosed().AddLambda([this](int32, const FString &, bool) { bHasEnded = true; });
    Socket->OnBinaryMessage().AddLambda(
        [this](const void *Data, SIZE_T Size, bool bIsLast) { Collect(Data, Size, bIsLast); });
    Socket->Connect();
}

void FJibarmEditorLink::Collect(const void *Data, SIZE_T Size, bool bIsLast)
{
    // A game that is paused does not poll.
    constexpr SIZE_T MostBytes = 2 * SIZE_T(JIBARM_LINK_LONGEST_MESSAGE);
    constexpr int32 MostMessages = 1 << 16;
    bHasEnded |= Arrived.Num() + Size > MostBytes || MessageEnds.Num() >= MostMessages;
    if (bHasEnded)
        return;
    SentUnanswered = 0;
    Arrived.Append(static_cast<const uint8 *>(Data), static_cast<int32>(Size));
    if (bIsLast)
        MessageEnds.Add(Arrived.Num());
}

jibarm_bundle *FJibarmEditorLink::Receive()
{
    jibarm_bundle *Newest = nullptr;
    int32 Start = 0;
    for (const int32 End : MessageEnds) {
        jibarm_bundle *Bundle = nullptr;
        if (jibarm_camera_link_receive(Camera, Arrived.GetData() + Start, End - Start, &Bundle) != JIBARM_OK) {
            const FString Problem = ToUnreal(jibarm_last_error());
            if (!Problem.Equals(ToldProblem)) {
                UE_LOG(LogJibarm, Warning, TEXT("%s"), *Problem);
            }
            ToldProblem = Problem;
            bHasEnded = true;
            break;
        }
        Start = End;
        if (!Bundle)
            continue;
        if (Newest)
            jibarm_bundle_destroy(Newest);
        Newest = Bundle;
        bIsLinked = true;
        ToldProblem = FString();
    }
    MessageEnds.Reset();
    if (Start > 0)
        Arrived.RemoveAt(0, Start);
    return Newest;
}

void FJibarmEditorLink::Send()
{
    // Unreal's socket queues without limit and does not say how much, so only a new one bounds that.
    constexpr uint64 MostUnanswered = uint64(64) << 20;
    const uint8_t *Message = nullptr;
    uint32_t Length = 0;
    while (bIsOpen && !bHasEnded && jibarm_camera_link_next_message(Camera, &Message, &Length) == JIBARM_OK &&
           Length > 0) {
        Socket->Send(Message, Length, true);
        SentUnanswered += Length;
        bHasEnded |= SentUnanswered > MostUnanswered;
    }
}

void FJibarmEditorLink::Close()
{
    if (Socket) {
        Socket->OnConnected().Clear();
        Socket->OnConnectionError().Clear();
        Socket->OnClosed().Clear();
        Socket->OnBinaryMessage().Clear();
        Socket->Close();
        Socket.Reset();
    }
    if (bIsOpen)
        jibarm_camera_link_close(Camera);
    bHasConnected = bHasEnded = bIsOpen = bIsLinked = false;
    Arrived.Reset();
    MessageEnds.Reset();
    SentUnanswered = 0;
    NextTry = FPlatformTime::Seconds() + 1;
}

#endif
