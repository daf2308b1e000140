using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;

namespace Jibarm.Tests
{
    /// <summary>The editor's end of a real WebSocket, on a free port. It plays frames while it waits.</summary>
    sealed class MockEditor : IDisposable
    {
        const string Salt = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"; // From RFC 6455.

        readonly TcpListener listener = new TcpListener(IPAddress.Loopback, 0);
        readonly Action frame;
        TcpClient game;
        BinaryReader reader;

        public MockEditor(Action frame)
        {
            this.frame = frame;
            listener.Start();
        }

        public string Address => "ws://" + listener.LocalEndpoint;
        public bool IsCalled => listener.Pending();

        public void Dispose()
        {
            game?.Close();
            listener.Stop();
        }

        public void Until(Func<bool> holds, string what)
        {
            for (Stopwatch clock = Stopwatch.StartNew(); !holds(); Thread.Sleep(1))
            {
                Expect.That(clock.Elapsed.TotalSeconds < 30, what);
                frame();
            }
        }

        /// <summary>Drops the game before, and gives the next one's hello.</summary>
        public string Accept()
        {
            game?.Close();
            Until(() => IsCalled, "the game connects");
            game = listener.AcceptTcpClient();
            reader = new BinaryReader(game.GetStream());
            string request = "";
            while (!request.EndsWith("\r\n\r\n"))
                request += (char)reader.ReadByte();
            string key = Regex.Match(request, @"Sec-WebSocket-Key: (\S+)").Groups[1].Value;
            byte[] proof = SHA1.Create().ComputeHash(Encoding.ASCII.GetBytes(key + Salt));
            Write(Encoding.ASCII.GetBytes("HTTP/1.1 101 Switching Protocols\r\n" +
                                          "Upgrade: websocket\r\nConnection: Upgrade\r\n" +
                                          $"Sec-WebSocket-Accept: {Convert.ToBase64String(proof)}\r\n\r\n"));
            return Read();
        }

        public void SendBundle(string text) => Send("B\u0001\0\0\0" + text);

        public void Send(string text)
        {
            byte[] message = Encoding.UTF8.GetBytes(text);
            int size = message.Length;
            Func<int, IEnumerable<byte>> wide = count => BitConverter.GetBytes((long)size).Take(count).Reverse();
            IEnumerable<byte> length =
                size < 126 ? wide(1) : size < 65536 ? wide(2).Prepend((byte)126) : wide(8).Prepend((byte)127);
            Write(length.Prepend((byte)0x82).Concat(message).ToArray());
        }

        /// <summary>The game's next message, with a character for each byte.</summary>
        public string Read()
        {
            Until(() => game.Available > 0, "the game sends something");
            Expect.Equal((int)reader.ReadByte(), 0x82);
            int size = reader.ReadByte() & 127;
            if (size >= 126)
                size = reader.ReadBytes(size == 126 ? 2 : 8).Aggregate(0, (sum, each) => sum << 8 | each);
            byte[] mask = reader.ReadBytes(4);
            return new string(reader.ReadBytes(size).Select((each, i) => (char)(each ^ mask[i % 4])).ToArray());
        }

        void Write(byte[] bytes) => game.GetStream().Write(bytes, 0, bytes.Length);
    }
}
