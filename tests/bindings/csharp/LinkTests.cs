using System;
using System.Collections.Generic;
using System.Linq;

namespace Jibarm.Tests
{
    sealed partial class CameraTests
    {
        public void ALinkTunesTheCameraAndOutlivesTheEditor()
        {
            var camera = new GameCamera(bundle, EngineSpace.Unity);
            var problems = new List<string>();
            LiveLink link = null;
            string shake = "";
            Action frame = () =>
            {
                camera.SetSubject(Standing);
                camera.Update(0.02);
                link.Poll();
            };

            using (var editor = new MockEditor(frame))
            using (link = new LiveLink(camera, "Player 1", editor.Address, "ABCD"))
            {
                link.Failed += problems.Add;
                link.BundleTaken += taken => shake = taken.GetNames(NameKind.Shakes).Single();
                string hello = editor.Accept();
                Expect.That(hello[0] == 'H' && hello.Contains("\"Player 1\"") && hello.Contains("\"ABCD\""), hello);
                editor.SendBundle(exported.Replace("\"blast\"", "\"boom\"") + new string(' ', 1 << 20));
                editor.Send("R{\"override\": \"aim\"}");
                editor.Until(() => camera.Mode == "aim", "the editor shows a mode");
                Expect.That(link.IsLinked && shake == "boom", "the bundle has come");
                string types = string.Concat(Enumerable.Range(0, 4).Select(_ => editor.Read()[0]));
                Expect.That(types.Contains("T") && types.Contains("P"), $"{types} has the answer and the play");

                for (int i = 0; i < 2; ++i)
                {
                    editor.Accept();
                    editor.Send("Xit is full");
                }
                editor.Accept();
                Expect.That(!link.IsLinked && camera.Mode != "aim", "the editor's request has ended");
                Expect.Equal(string.Join("|", problems), "the editor refused the link: it is full");
                camera.PlayShake("boom");
            }
            Expect.Throws<ArgumentException>(() => new LiveLink(camera, "", "localhost:80"));
        }

        public void AStalledEditorCostsTheGameNoMemory()
        {
            var camera = new GameCamera(bundle, EngineSpace.Unity);
            LiveLink link = null;
            using (var editor = new MockEditor(() => link.Poll()))
            using (link = new LiveLink(camera, "", editor.Address))
            {
                editor.Accept();
                editor.SendBundle(exported);
                editor.Until(() => link.IsLinked, "it links");
                long before = GC.GetTotalMemory(true);
                // Each copy has the runtime send the whole of its state.
                GameCamera saved = camera.Clone();
                camera.SetCollision(new Wall());
                for (int i = 0; i < 6000; ++i)
                {
                    camera.CopyFrom(saved);
                    camera.SetSubject(Standing);
                    camera.Update(0.04);
                    link.Poll();
                }
                long grown = GC.GetTotalMemory(true) - before;
                Expect.That(link.IsLinked && grown < 3 << 20, $"it is linked, and has grown by only {grown} bytes");
            }
        }
    }
}
