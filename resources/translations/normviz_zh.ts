<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en_GB">
<context>
    <name>normviz</name>
    <message>
        <source>X has {given} columns, but the model was fitted to {fitted}.</source>
        <translation>X 有 {given} 列，但模型是用 {fitted} 列拟合的。</translation>
    </message>
    <message>
        <source>There is no reading option {unknown}. The options are {options}.</source>
        <translation>没有读取选项 {unknown}。可用的选项有 {options}。</translation>
    </message>
    <message>
        <source>p must be 0, or from 1 to infinity, but it is {value}.</source>
        <translation>p 必须是 0，或介于 1 和无穷大之间，但它是 {value}。</translation>
    </message>
    <message>
        <source>A must be a matrix, and b must have a value for each of its rows, but their shapes are {first} and {second}.</source>
        <translation>A 必须是矩阵，b 必须对 A 的每一行有一个值，但它们的形状是 {first} 和 {second}。</translation>
    </message>
    <message>
        <source>There is no display to open the window on. “fit”, “path” and “export” work without one.</source>
        <translation>没有可用于打开窗口的显示器。“fit”“path”和“export”不需要显示器。</translation>
    </message>
    <message>
        <source>Qt cannot open a window, most likely for want of a system library. “python packaging/run.py” installs them or names them. Qt said: {words}</source>
        <translation>Qt 无法打开窗口，很可能是缺少系统库。“python packaging/run.py”会安装或列出它们。Qt 的提示：{words}</translation>
    </message>
    <message>
        <source>Cannot connect to the display “{name}”.</source>
        <translation>无法连接到显示器“{name}”。</translation>
    </message>
    <message>
        <source>Float or dock</source>
        <translation>浮动或停靠</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Export this view…</source>
        <translation>导出此视图…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Computing…</source>
        <translation>正在计算…</translation>
    </message>
    <message>
        <source>updating…</source>
        <translation>正在更新…</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Save the scene. The file will hold your whole table.</source>
        <translation>保存场景。文件中将包含你的整张表格。</translation>
    </message>
    <message>
        <source>Scene, with a copy of your table in it</source>
        <translation>场景，内含你的表格副本</translation>
    </message>
    <message>
        <source>This scene has changes that are not saved.</source>
        <translation>此场景有未保存的更改。</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>Resolution</source>
        <translation>分辨率</translation>
    </message>
    <message>
        <source>Film</source>
        <translation>动画</translation>
    </message>
    <message>
        <source>Frames</source>
        <translation>帧数</translation>
    </message>
    <message>
        <source>PNG image</source>
        <translation>PNG 图像</translation>
    </message>
    <message>
        <source>SVG drawing</source>
        <translation>SVG 矢量图</translation>
    </message>
    <message>
        <source>PDF document</source>
        <translation>PDF 文档</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Transparent background</source>
        <translation>透明背景</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Tick one view or more.</source>
        <translation>请至少勾选一个视图。</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高度</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>sweep α</source>
        <translation>扫描 α</translation>
    </message>
    <message>
        <source>sweep p</source>
        <translation>扫描 p</translation>
    </message>
    <message>
        <source>the view’s run</source>
        <translation>视图自身的运行过程</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>GIF animation</source>
        <translation>GIF 动画</translation>
    </message>
    <message>
        <source>{kind}, one numbered file a frame</source>
        <translation>{kind}，每帧一个编号文件</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Your talk</source>
        <translation>你的讲稿</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>‹ Back</source>
        <translation>‹ 上一步</translation>
    </message>
    <message>
        <source>Leave</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Next lesson ›</source>
        <translation>下一课 ›</translation>
    </message>
    <message>
        <source>Next ›</source>
        <translation>下一步 ›</translation>
    </message>
    <message>
        <source>normviz {version} shows what regularisation does. It is free software, under the MIT licence.</source>
        <translation>normviz {version} 展示正则化的作用。它是自由软件，采用 MIT 许可证。</translation>
    </message>
    <message>
        <source>About normviz</source>
        <translation>关于 normviz</translation>
    </message>
    <message>
        <source>Move between controls and figures</source>
        <translation>在控件和图之间移动</translation>
    </message>
    <message>
        <source>Move a slider, or a figure’s handle (with Shift, further)</source>
        <translation>移动滑块或图中的拖动点（按住 Shift 移动更远）</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>In a figure, choose the next handle</source>
        <translation>在图中选择下一个拖动点</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>The clipboard holds no cells. Copy a table first.</source>
        <translation>剪贴板中没有单元格。请先复制一张表格。</translation>
    </message>
    <message>
        <source>None yet</source>
        <translation>暂无</translation>
    </message>
    <message>
        <source>Workspaces</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>&amp;Lessons</source>
        <translation>课程(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Keyboard shortcuts</source>
        <translation>键盘快捷键(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;About normviz</source>
        <translation>关于 normviz(&amp;A)</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>Show the &amp;table…</source>
        <translation>显示表格(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Save the scene</source>
        <translation>保存场景(&amp;S)</translation>
    </message>
    <message>
        <source>Save the scene &amp;as…</source>
        <translation>场景另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Export figures or a film…</source>
        <translation>导出图或动画(&amp;E)…</translation>
    </message>
    <message>
        <source>Export &amp;numbers as CSV</source>
        <translation>将数值导出为 CSV(&amp;N)</translation>
    </message>
    <message>
        <source>Export &amp;code</source>
        <translation>导出代码(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Paste cells</source>
        <translation>粘贴单元格(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Copy the figures</source>
        <translation>复制图(&amp;C)</translation>
    </message>
    <message>
        <source>Play or stop α</source>
        <translation>播放或停止 α</translation>
    </message>
    <message>
        <source>Go to the α &amp;slider</source>
        <translation>转到 α 滑块(&amp;S)</translation>
    </message>
    <message>
        <source>Cancel what is being computed</source>
        <translation>取消正在进行的计算</translation>
    </message>
    <message>
        <source>Stop presenting</source>
        <translation>结束演示</translation>
    </message>
    <message>
        <source>&amp;Workspace</source>
        <translation>工作区(&amp;W)</translation>
    </message>
    <message>
        <source>The same fit &amp;elsewhere</source>
        <translation>其他工具中的同一拟合(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Reset the layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Add this scene to your talk</source>
        <translation>把此场景加入讲稿(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Edit your talk…</source>
        <translation>编辑讲稿(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Play your talk</source>
        <translation>播放讲稿(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>Text &amp;size</source>
        <translation>文字大小(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Views</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Pa&amp;nels</source>
        <translation>面板(&amp;N)</translation>
    </message>
    <message>
        <source>Type any α, such as 0, 0.25, 1e-3 or e^-18</source>
        <translation>可输入任意 α，例如 0、0.25、1e-3 或 e^-18</translation>
    </message>
    <message>
        <source>Exact value of α</source>
        <translation>α 的精确值</translation>
    </message>
    <message>
        <source>▶ Play</source>
        <translation>▶ 播放</translation>
    </message>
    <message>
        <source>Controls</source>
        <translation>控件</translation>
    </message>
    <message>
        <source>■ Stop</source>
        <translation>■ 停止</translation>
    </message>
    <message>
        <source>⚠ best found, not proven</source>
        <translation>⚠ 已知最优，未经证明</translation>
    </message>
    <message>
        <source>The problem is not convex. This is the best fit found, and a better one may exist.</source>
        <translation>该问题不是凸的。这是找到的最好拟合，可能还存在更好的。</translation>
    </message>
    <message>
        <source>⚠ not converged</source>
        <translation>⚠ 未收敛</translation>
    </message>
    <message>
        <source>The solver could not certify this fit. Do not rely on it.</source>
        <translation>求解器无法验证此拟合。请不要依赖它。</translation>
    </message>
    <message>
        <source>numbers</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>categories</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>row labels</source>
        <translation>行标签</translation>
    </message>
    <message>
        <source>dates</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>mixed</source>
        <translation>混合</translation>
    </message>
    <message>
        <source>Columns to use</source>
        <translation>要使用的列</translation>
    </message>
    <message>
        <source>Give the tool the columns as they are penalised here. Type in any box to set α.</source>
        <translation>请把与这里受惩罚时相同的列交给该工具。在任一框中输入即可设置 α。</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Standardise the columns</source>
        <translation>将各列标准化</translation>
    </message>
    <message>
        <source>Polynomial degree</source>
        <translation>多项式次数</translation>
    </message>
    <message>
        <source>Held out to test</source>
        <translation>留作测试</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Open a table, or drop one on the window</source>
        <translation>打开表格，或把它拖放到窗口上</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Use the cells on the clipboard</source>
        <translation>使用剪贴板中的单元格</translation>
    </message>
    <message>
        <source>Table…</source>
        <translation>表格…</translation>
    </message>
    <message>
        <source>See the table, and correct how it was read</source>
        <translation>查看表格，并纠正读取方式</translation>
    </message>
    <message>
        <source>Use all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Use every column</source>
        <translation>使用所有列</translation>
    </message>
    <message>
        <source>{rows:,} rows × {columns:,}</source>
        <translation>{rows:,} 行 × {columns:,} 列</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列数</translation>
    </message>
    <message>
        <source>That matter</source>
        <translation>有用列数</translation>
    </message>
    <message>
        <source>Correlation</source>
        <translation>相关性</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>噪声</translation>
    </message>
    <message>
        <source>Two classes</source>
        <translation>两个类别</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>分散程度</translation>
    </message>
    <message>
        <source>blobs</source>
        <translation>团状</translation>
    </message>
    <message>
        <source>moons</source>
        <translation>月牙</translation>
    </message>
    <message>
        <source>rings</source>
        <translation>圆环</translation>
    </message>
    <message>
        <source>Angle</source>
        <translation>角度</translation>
    </message>
    <message>
        <source>Stretch</source>
        <translation>拉伸</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>种子</translation>
    </message>
    <message>
        <source>Penalty</source>
        <translation>惩罚</translation>
    </message>
    <message>
        <source>Otherwise α is chosen anew, to keep the training loss as it was.</source>
        <translation>否则将重新选择 α，使训练损失保持不变。</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>The objective</source>
        <translation>目标函数</translation>
    </message>
    <message>
        <source>Hold α when the penalty changes</source>
        <translation>更换惩罚时保持 α 不变</translation>
    </message>
    <message>
        <source>squared</source>
        <translation>平方</translation>
    </message>
    <message>
        <source>logistic</source>
        <translation>逻辑</translation>
    </message>
    <message>
        <source>feature</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>left out</source>
        <translation>不使用</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Header row (0: none)</source>
        <translation>表头行（0：无）</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>The table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Notices</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Nothing needed guessing.</source>
        <translation>无需任何猜测。</translation>
    </message>
    <message>
        <source>automatic ({guess})</source>
        <translation>自动（{guess}）</translation>
    </message>
    <message>
        <source>comma</source>
        <translation>逗号</translation>
    </message>
    <message>
        <source>semicolon</source>
        <translation>分号</translation>
    </message>
    <message>
        <source>tab</source>
        <translation>制表符</translation>
    </message>
    <message>
        <source>spaces</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>point</source>
        <translation>点</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>Separator</source>
        <translation>分隔符</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>Column “{name}”:</source>
        <translation>列“{name}”：</translation>
    </message>
    <message>
        <source>Restore it</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Discard it</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Caption</source>
        <translation>说明文字</translation>
    </message>
    <message>
        <source>Add the scene on show</source>
        <translation>添加当前场景</translation>
    </message>
    <message>
        <source>Replace with the scene on show</source>
        <translation>替换为当前场景</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Play from here</source>
        <translation>从这里播放</translation>
    </message>
    <message>
        <source>The talk is saved with the scene, in one file.</source>
        <translation>讲稿与场景保存在同一个文件中。</translation>
    </message>
    <message>
        <source>The same fit elsewhere</source>
        <translation>其他工具中的同一拟合</translation>
    </message>
    <message>
        <source>α slider</source>
        <translation>α 滑块</translation>
    </message>
    <message>
        <source>There is not enough memory for this. Use fewer rows or columns.</source>
        <translation>内存不足。请减少行数或列数。</translation>
    </message>
    <message>
        <source>Something went wrong in normviz itself ({kind}: {detail}).</source>
        <translation>normviz 自身出了问题（{kind}：{detail}）。</translation>
    </message>
    <message>
        <source>Cannot write “{file}”: {cause}.</source>
        <translation>无法写入“{file}”：{cause}。</translation>
    </message>
    <message>
        <source>Cannot write “{file}”: it is a folder or a device.</source>
        <translation>无法写入“{file}”：它是文件夹或设备。</translation>
    </message>
    <message>
        <source>Reading options apply to table files, not to scenes.</source>
        <translation>读取选项适用于表格文件，不适用于场景。</translation>
    </message>
    <message>
        <source>{flag} has no effect with the {penalty} penalty.</source>
        <translation>{flag} 对 {penalty} 惩罚不起作用。</translation>
    </message>
    <message>
        <source>There is no view “{name}”. The views are: {known}.</source>
        <translation>没有视图“{name}”。可用的视图有：{known}。</translation>
    </message>
    <message>
        <source>Give either DATA or --lesson.</source>
        <translation>请给出 DATA 或 --lesson 二者之一。</translation>
    </message>
    <message>
        <source>A CSV file holds one view.</source>
        <translation>一个 CSV 文件只能保存一个视图。</translation>
    </message>
    <message>
        <source>Cannot export “{name}”: the name must end in one of {endings}.</source>
        <translation>无法导出“{name}”：文件名必须以 {endings} 之一结尾。</translation>
    </message>
    <message>
        <source>--size must look like 1920x1080 (pixels), 6x4in or 16x9cm, not “{size}”.</source>
        <translation>--size 应形如 1920x1080（像素）、6x4in 或 16x9cm，而不是“{size}”。</translation>
    </message>
    <message>
        <source>Qt cannot be loaded ({cause}). “python packaging/run.py” installs or names what is missing.</source>
        <translation>无法加载 Qt（{cause}）。“python packaging/run.py”会安装或列出缺少的内容。</translation>
    </message>
    <message>
        <source>No --alpha was given, so α is {alpha}.</source>
        <translation>未给出 --alpha，因此 α 取 {alpha}。</translation>
    </message>
    <message>
        <source>Optimality is “local”: this is the best found on a non-convex problem, and is not proven.</source>
        <translation>最优性为“local”：这是在非凸问题上找到的最好结果，未经证明。</translation>
    </message>
    <message>
        <source>Optimality is “unconverged”: the solver could not certify its answer.</source>
        <translation>最优性为“unconverged”：求解器无法验证其结果。</translation>
    </message>
    <message>
        <source>(intercept)</source>
        <translation>（截距）</translation>
    </message>
    <message>
        <source>Most rows are lost to gaps in {names}. Leaving out just those would keep {count:,} rows.</source>
        <translation>大多数行因 {names} 中的空缺而被丢弃。只要不用这些列，就能保留 {count:,} 行。</translation>
    </message>
    <message>
        <source>In the target “{name}”, “{first}” counts as 0 and “{second}” as 1.</source>
        <translation>在目标“{name}”中，“{first}”记为 0，“{second}”记为 1。</translation>
    </message>
    <message>
        <source>Degree {degree} gives numbers too large to hold. Lower it, or rescale the columns.</source>
        <translation>次数 {degree} 产生的数值过大。请降低次数，或缩放各列。</translation>
    </message>
    <message>
        <source>No column holds numbers or classes to predict. The columns are {names}.</source>
        <translation>没有哪一列含有可预测的数值或类别。现有的列是 {names}。</translation>
    </message>
    <message>
        <source>Dropped {count:,} of {total:,} rows for missing values in {names}.</source>
        <translation>因 {names} 中有缺失值，已丢弃 {total:,} 行中的 {count:,} 行。</translation>
    </message>
    <message>
        <source>Left out as row labels or notes: {names}.</source>
        <translation>作为行标签或备注而未使用：{names}。</translation>
    </message>
    <message>
        <source>Left out as dates or times: {names}.</source>
        <translation>作为日期或时间而未使用：{names}。</translation>
    </message>
    <message>
        <source>Left out as empty: {names}.</source>
        <translation>因为是空列而未使用：{names}。</translation>
    </message>
    <message>
        <source>Left out for having only one level: {names}.</source>
        <translation>因为只有一个水平而未使用：{names}。</translation>
    </message>
    <message>
        <source>The target “{name}” holds dates or times. Choose a column of numbers or classes.</source>
        <translation>目标“{name}”是日期或时间。请选择数值列或类别列。</translation>
    </message>
    <message>
        <source>The target “{name}” has only one class, {levels}.</source>
        <translation>目标“{name}”只有一个类别：{levels}。</translation>
    </message>
    <message>
        <source>Keep at least one column.</source>
        <translation>至少要保留一列。</translation>
    </message>
    <message>
        <source>No column is left to predict “{target}” from.</source>
        <translation>没有剩下任何可用来预测“{target}”的列。</translation>
    </message>
    <message>
        <source>The target is “{name}”, the last usable column.</source>
        <translation>目标是“{name}”，即最后一个可用的列。</translation>
    </message>
    <message>
        <source>“{name}” is the target, so it cannot be left out.</source>
        <translation>“{name}”是目标，不能排除。</translation>
    </message>
    <message>
        <source>A fit needs at least two complete rows.</source>
        <translation>拟合至少需要两个完整的行。</translation>
    </message>
    <message>
        <source>The target “{name}” has no values.</source>
        <translation>目标“{name}”没有任何值。</translation>
    </message>
    <message>
        <source>Points have been moved, added or removed by hand.</source>
        <translation>有些点经过了手动移动、添加或删除。</translation>
    </message>
    <message>
        <source>Encoding gives {total:,} columns of {rows:,} rows, {count:,} of them from “{name}”. The limits are {columns:,} columns and {cells:,} cells, so leave some columns out.</source>
        <translation>编码后得到 {rows:,} 行、{total:,} 列，其中 {count:,} 列来自“{name}”。上限是 {columns:,} 列和 {cells:,} 个单元格，请排除一些列。</translation>
    </message>
    <message>
        <source>Degree {degree} would give {count:,} columns of {rows:,} rows. The limits are {columns:,} columns and {cells:,} cells, so lower the degree or leave some columns out.</source>
        <translation>次数 {degree} 会产生 {rows:,} 行、{count:,} 列。上限是 {columns:,} 列和 {cells:,} 个单元格，请降低次数或排除一些列。</translation>
    </message>
    <message>
        <source>Sparse truth</source>
        <translation>稀疏的真实模型</translation>
    </message>
    <message>
        <source>Made to order: y depends on {relevant} of the {columns} columns.</source>
        <translation>生成的数据：y 依赖于 {columns} 列中的 {relevant} 列。</translation>
    </message>
    <message>
        <source>Noisy curve</source>
        <translation>带噪声的曲线</translation>
    </message>
    <message>
        <source>There is no shape “{shape}”. The shapes are {shapes}.</source>
        <translation>没有形状“{shape}”。可用的形状有 {shapes}。</translation>
    </message>
    <message>
        <source>Made to order: noisy samples of the curve y = sin(πx).</source>
        <translation>生成的数据：曲线 y = sin(πx) 的带噪声样本。</translation>
    </message>
    <message>
        <source>Made to order: two classes of points in the plane.</source>
        <translation>生成的数据：平面上的两类点。</translation>
    </message>
    <message>
        <source>The table has more than {limit:,} rows, which is the limit. Use a sample of its rows.</source>
        <translation>表格超过了 {limit:,} 行的上限。请抽取部分行。</translation>
    </message>
    <message>
        <source>The table has {count:,} columns, and the limit is {limit:,}.</source>
        <translation>表格有 {count:,} 列，上限是 {limit:,} 列。</translation>
    </message>
    <message>
        <source>{rows:,} rows of {columns:,} columns are more than the limit of {limit:,} cells.</source>
        <translation>{rows:,} 行 {columns:,} 列超过了 {limit:,} 个单元格的上限。</translation>
    </message>
    <message>
        <source>“{name}” must be a whole number from {low:,} to {high:,}, not {value}.</source>
        <translation>“{name}”必须是 {low:,} 到 {high:,} 之间的整数，而不是 {value}。</translation>
    </message>
    <message>
        <source>“{name}” must be a number from {low:,} to {high:,}, not {value}.</source>
        <translation>“{name}”必须是 {low:,} 到 {high:,} 之间的数，而不是 {value}。</translation>
    </message>
    <message>
        <source>A sheet of the workbook is too large: it reaches at least row {rows:,} and column {columns:,}. The limits are {max_rows:,} rows, {max_columns:,} columns and {max_cells:,} cells. Look for a stray cell far from the table.</source>
        <translation>工作簿中有一张工作表过大：它至少延伸到第 {rows:,} 行、第 {columns:,} 列。上限是 {max_rows:,} 行、{max_columns:,} 列和 {max_cells:,} 个单元格。请检查远离表格处是否有多余的单元格。</translation>
    </message>
    <message>
        <source>The file is an archive, but not an xlsx or ods workbook. Unpack it, or save it as one.</source>
        <translation>该文件是压缩包，但不是 xlsx 或 ods 工作簿。请先解压，或另存为工作簿。</translation>
    </message>
    <message>
        <source>Numbers such as “{text}” can be read two ways. This one was taken as {value:.15g}; if that is wrong, set the decimal mark.</source>
        <translation>像“{text}”这样的数有两种读法。这里读作 {value:.15g}；如果不对，请设置小数点。</translation>
    </message>
    <message>
        <source>Row {line} has more cells than the table’s {width} columns. A cell that holds the separator, such as a number with a comma in it, needs quotation marks. Otherwise set the separator or the header row.</source>
        <translation>第 {line} 行的单元格多于表格的 {width} 列。含有分隔符的单元格（例如带逗号的数）需要加引号。否则请设置分隔符或表头行。</translation>
    </message>
    <message>
        <source>Skipped for having too few cells, with no way to tell which are missing: row {rows}.</source>
        <translation>因单元格太少且无法判断缺了哪些而跳过：第 {rows} 行。</translation>
    </message>
    <message>
        <source>Too few cells, so the last ones count as missing: row {rows}.</source>
        <translation>单元格太少，末尾的按缺失处理：第 {rows} 行。</translation>
    </message>
    <message>
        <source>There is a header, but no rows of data below it.</source>
        <translation>有表头，但下面没有数据行。</translation>
    </message>
    <message>
        <source>There is no table here: every cell is empty.</source>
        <translation>这里没有表格：所有单元格都是空的。</translation>
    </message>
    <message>
        <source>Only one column was found. If there are more, set the separator.</source>
        <translation>只找到一列。如果还有更多列，请设置分隔符。</translation>
    </message>
    <message>
        <source>The comma was read as the decimal mark.</source>
        <translation>逗号被读作小数点。</translation>
    </message>
    <message>
        <source>A quoted cell in row {line} runs over several lines. If those are rows of the table, close its quotation mark.</source>
        <translation>第 {line} 行有一个带引号的单元格跨越了多行。如果那些是表格的行，请补上闭合的引号。</translation>
    </message>
    <message>
        <source>Columns with an empty or repeated name are now {names}.</source>
        <translation>名称为空或重复的列现在叫 {names}。</translation>
    </message>
    <message>
        <source>“{name}” cannot be both categorical and numeric.</source>
        <translation>“{name}”不能既是类别又是数值。</translation>
    </message>
    <message>
        <source>Column “{name}” holds numbers, but row {line} has “{cell}”.</source>
        <translation>列“{name}”是数值列，但第 {line} 行是“{cell}”。</translation>
    </message>
    <message>
        <source>Counted as missing, since they are not numbers: {items}.</source>
        <translation>因为不是数值而按缺失处理：{items}。</translation>
    </message>
    <message>
        <source>Correct the file, drop the column, or mark it numeric so that such cells count as missing.</source>
        <translation>请更正文件、排除该列，或把它标为数值列，使这类单元格按缺失处理。</translation>
    </message>
    <message>
        <source>Read as missing values: {items}.</source>
        <translation>读作缺失值：{items}。</translation>
    </message>
    <message>
        <source>Spellings counted as one level: {items}.</source>
        <translation>这些写法算作同一个水平：{items}。</translation>
    </message>
    <message>
        <source>Read with the other decimal mark than the rest of the table: {items}.</source>
        <translation>使用了与表格其余部分不同的小数点：{items}。</translation>
    </message>
    <message>
        <source>Read as the bare number, without its sign or unit: {items}.</source>
        <translation>只读取了数值，去掉了符号或单位：{items}。</translation>
    </message>
    <message>
        <source>Read with thousands separators: {items}.</source>
        <translation>按带千位分隔符读取：{items}。</translation>
    </message>
    <message>
        <source>{name}, row {rows}</source>
        <translation>{name}，第 {rows} 行</translation>
    </message>
    <message>
        <source>Other such cells: row {rows}.</source>
        <translation>其他同类单元格：第 {rows} 行。</translation>
    </message>
    <message>
        <source>A quotation mark in row {line:,} is never closed. The file may have been cut short.</source>
        <translation>第 {line:,} 行有一个引号没有闭合。文件可能被截断了。</translation>
    </message>
    <message>
        <source>A line of the text is far longer than a table of {limit:,} columns, the limit, needs.</source>
        <translation>文本中有一行远远长于 {limit:,} 列（上限）的表格所需的长度。</translation>
    </message>
    <message>
        <source>Row {line:,} has a quotation mark that is never closed, or a cell too long for a table.</source>
        <translation>第 {line:,} 行有未闭合的引号，或有过长的单元格。</translation>
    </message>
    <message>
        <source>The text cannot be read as a table: {reason}</source>
        <translation>无法把文本读作表格：{reason}</translation>
    </message>
    <message>
        <source>The file seems cut short: its last row, {line:,}, has {count} of {width} cells.</source>
        <translation>文件似乎被截断了：最后一行（第 {line:,} 行）只有 {width} 个单元格中的 {count} 个。</translation>
    </message>
    <message>
        <source>This file holds a talk. Press F5 to present it.</source>
        <translation>此文件含有讲稿，按 F5 开始演示。</translation>
    </message>
    <message>
        <source>“{name}” is not text or a workbook that can be read. Save the table as CSV, xlsx, xls or ods, unpack it if it is compressed, or set its encoding.</source>
        <translation>“{name}”不是可读取的文本或工作簿。请把表格另存为 CSV、xlsx、xls 或 ods；如果它是压缩的，请先解压；或者设置它的编码。</translation>
    </message>
    <message>
        <source>“{name}” holds a document, such as HTML, JSON or PDF. Save its table as CSV or xlsx.</source>
        <translation>“{name}”是 HTML、JSON 或 PDF 之类的文档。请把其中的表格另存为 CSV 或 xlsx。</translation>
    </message>
    <message>
        <source>The sheet “{name}” was read. The workbook also has {others}.</source>
        <translation>已读取工作表“{name}”。工作簿中还有 {others}。</translation>
    </message>
    <message>
        <source>Cells were split at spaces.</source>
        <translation>单元格按空格分隔。</translation>
    </message>
    <message>
        <source>Cells were split at “{mark}”.</source>
        <translation>单元格按“{mark}”分隔。</translation>
    </message>
    <message>
        <source>“{name}” is not {encoding} text. Set another encoding, or let it be guessed.</source>
        <translation>“{name}”不是 {encoding} 文本。请换一种编码，或让程序自动判断。</translation>
    </message>
    <message>
        <source>“{name}” is empty.</source>
        <translation>“{name}”是空的。</translation>
    </message>
    <message>
        <source>“{name}” is a text file, so it has no sheets.</source>
        <translation>“{name}”是文本文件，没有工作表。</translation>
    </message>
    <message>
        <source>There is not enough memory to read “{name}”.</source>
        <translation>内存不足，无法读取“{name}”。</translation>
    </message>
    <message>
        <source>“{path}” is a folder or a device, not a file.</source>
        <translation>“{path}”是文件夹或设备，不是文件。</translation>
    </message>
    <message>
        <source>There is no file “{path}”.</source>
        <translation>文件“{path}”不存在。</translation>
    </message>
    <message>
        <source>“{path}” cannot be read: {reason}.</source>
        <translation>无法读取“{path}”：{reason}。</translation>
    </message>
    <message>
        <source>The table has more than {limit:,} cells, which is the limit.</source>
        <translation>表格超过了 {limit:,} 个单元格的上限。</translation>
    </message>
    <message>
        <source>Skipped as empty: row {rows}.</source>
        <translation>因为是空行而跳过：第 {rows} 行。</translation>
    </message>
    <message>
        <source>Skipped as a repeat of the header: row {rows}.</source>
        <translation>因为重复了表头而跳过：第 {rows} 行。</translation>
    </message>
    <message>
        <source>Skipped as totals or notes below the table: row {rows}.</source>
        <translation>作为表格下方的合计或备注而跳过：第 {rows} 行。</translation>
    </message>
    <message>
        <source>Skipped as the sum of other rows: row {rows}.</source>
        <translation>因为是其他行之和而跳过：第 {rows} 行。</translation>
    </message>
    <message>
        <source>{names} and {count:,} more</source>
        <translation>{names} 及另外 {count:,} 个</translation>
    </message>
    <message>
        <source>The table starts in row {line:,}. The text above it was skipped.</source>
        <translation>表格从第 {line:,} 行开始。已跳过上方的文字。</translation>
    </message>
    <message>
        <source>Row {line:,} was taken for the header, though it holds numbers.</source>
        <translation>第 {line:,} 行虽然含有数值，仍被当作表头。</translation>
    </message>
    <message>
        <source>Row {line:,} was skipped: it holds units or more of the header, not data.</source>
        <translation>已跳过第 {line:,} 行：它是单位或表头的一部分，不是数据。</translation>
    </message>
    <message>
        <source>The header is one name short, so the first column was taken for row labels.</source>
        <translation>表头少一个名称，因此第一列被当作行标签。</translation>
    </message>
    <message>
        <source>The header in row {line:,} has {names} names, but the rows have {cells} cells. Where spaces separate the cells, a name with a space in it needs quotation marks.</source>
        <translation>第 {line:,} 行的表头有 {names} 个名称，但各行有 {cells} 个单元格。用空格分隔单元格时，含空格的名称需要加引号。</translation>
    </message>
    <message>
        <source>There seems to be no header, so the columns are named V1, V2 and so on.</source>
        <translation>似乎没有表头，因此各列命名为 V1、V2 等。</translation>
    </message>
    <message>
        <source>Row {line:,} cannot be the header: it is empty.</source>
        <translation>第 {line:,} 行是空的，不能作为表头。</translation>
    </message>
    <message>
        <source>There is no sheet “{name}”. The sheets are {names}.</source>
        <translation>没有工作表“{name}”。现有的工作表是 {names}。</translation>
    </message>
    <message>
        <source>The file cannot be read as a workbook. It may be damaged or cut short. ({reason})</source>
        <translation>无法把该文件读作工作簿。它可能已损坏或被截断。（{reason}）</translation>
    </message>
    <message>
        <source>The workbook has no sheet of cells.</source>
        <translation>工作簿中没有含单元格的工作表。</translation>
    </message>
    <message>
        <source>The workbook has a password. Save a copy without one.</source>
        <translation>工作簿有密码。请另存一份不带密码的副本。</translation>
    </message>
    <message>
        <source>“{given}” cannot separate cells. Give one character such as , or ; or tab or space.</source>
        <translation>“{given}”不能用来分隔单元格。请给出单个字符，如 , 或 ;，或者 tab、space。</translation>
    </message>
    <message>
        <source>The header row must be a line number from 1, or 0 for no header, not “{given}”.</source>
        <translation>表头行必须是从 1 开始的行号，或用 0 表示没有表头，而不是“{given}”。</translation>
    </message>
    <message>
        <source>“{name}” is not a known text encoding. Try utf-8, utf-16, cp1252 or gb18030.</source>
        <translation>“{name}”不是已知的文本编码。请试试 utf-8、utf-16、cp1252 或 gb18030。</translation>
    </message>
    <message>
        <source>The decimal mark must be “.” or “,”, not “{given}”.</source>
        <translation>小数点必须是“.”或“,”，而不是“{given}”。</translation>
    </message>
    <message>
        <source>Diabetes</source>
        <translation>糖尿病</translation>
    </message>
    <message>
        <source>How far diabetes had advanced in 442 patients, a year after ten measurements. From Efron, Hastie, Johnstone and Tibshirani (2004).</source>
        <translation>442 名患者在十项测量一年之后的糖尿病进展程度。来自 Efron、Hastie、Johnstone 和 Tibshirani（2004）。</translation>
    </message>
    <message>
        <source>Baseball salaries</source>
        <translation>棒球运动员薪水</translation>
    </message>
    <message>
        <source>The salaries and records of 322 baseball players. From An Introduction to Statistical Learning, by James, Witten, Hastie and Tibshirani.</source>
        <translation>322 名棒球运动员的薪水和成绩。来自 James、Witten、Hastie 和 Tibshirani 的《统计学习导论》。</translation>
    </message>
    <message>
        <source>Credit card balances</source>
        <translation>信用卡余额</translation>
    </message>
    <message>
        <source>The card balances of 400 simulated customers. From An Introduction to Statistical Learning, by James, Witten, Hastie and Tibshirani.</source>
        <translation>400 名模拟客户的信用卡余额。来自 James、Witten、Hastie 和 Tibshirani 的《统计学习导论》。</translation>
    </message>
    <message>
        <source>Longley’s economy</source>
        <translation>Longley 经济数据</translation>
    </message>
    <message>
        <source>US employment over 16 years, with six strongly collinear series. From Longley (1967).</source>
        <translation>美国 16 年的就业数据，含六个高度共线的序列。来自 Longley（1967）。</translation>
    </message>
    <message>
        <source>Palmer penguins</source>
        <translation>帕尔默企鹅</translation>
    </message>
    <message>
        <source>The body mass of 344 penguins, with text columns and missing cells. Collected by Gorman and Palmer Station LTER; published by Horst, Hill and Gorman (2020).</source>
        <translation>344 只企鹅的体重，含文本列和缺失值。由 Gorman 和 Palmer Station LTER 采集，Horst、Hill 和 Gorman（2020）发布。</translation>
    </message>
    <message>
        <source>Breast cancer</source>
        <translation>乳腺癌</translation>
    </message>
    <message>
        <source>Thirty measurements of 569 tumours, benign (1) or malignant (0). The Wisconsin diagnostic data of Wolberg, Street and Mangasarian.</source>
        <translation>569 个肿瘤的三十项测量，良性（1）或恶性（0）。Wolberg、Street 和 Mangasarian 的威斯康星诊断数据。</translation>
    </message>
    <message>
        <source>Khan’s gene expression</source>
        <translation>Khan 基因表达数据</translation>
    </message>
    <message>
        <source>The expression of 2,308 genes in 63 tumours, of class 2 (1) or another (0). From Khan et al. (2001).</source>
        <translation>63 个肿瘤中 2,308 个基因的表达量，属于第 2 类（1）或其他类（0）。来自 Khan 等（2001）。</translation>
    </message>
    <message>
        <source>Sandbox</source>
        <translation>沙盒</translation>
    </message>
    <message>
        <source>Made to order: drag the optimum and the ellipse in the loss contours.</source>
        <translation>生成的数据：在损失等高线中拖动最优解和椭圆。</translation>
    </message>
    <message>
        <source>Pasted cells</source>
        <translation>粘贴的单元格</translation>
    </message>
    <message>
        <source>There is no sample “{name}”. The samples are {names}.</source>
        <translation>没有示例“{name}”。可用的示例有 {names}。</translation>
    </message>
    <message>
        <source>Reading options apply to files, not to samples.</source>
        <translation>读取选项适用于文件，不适用于示例。</translation>
    </message>
    <message>
        <source>There is no file “{name}”. For the sample, write sample:{name}.</source>
        <translation>没有文件“{name}”。要用示例数据，请写 sample:{name}。</translation>
    </message>
    <message>
        <source>“{name}” could mean any of {names}. Type the one you mean exactly.</source>
        <translation>“{name}”可能指 {names} 中的任何一个。请准确输入你要的那个。</translation>
    </message>
    <message>
        <source>There is no column “{name}”. Did you mean {near}? The columns are {names}.</source>
        <translation>没有列“{name}”。你是指 {near} 吗？现有的列是 {names}。</translation>
    </message>
    <message>
        <source>There is no column “{name}”. The columns are {names}.</source>
        <translation>没有列“{name}”。现有的列是 {names}。</translation>
    </message>
    <message>
        <source>{name} has a missing value (NaN) at index {index}.</source>
        <translation>{name} 在索引 {index} 处有缺失值（NaN）。</translation>
    </message>
    <message>
        <source>{name} has an infinite value at index {index}.</source>
        <translation>{name} 在索引 {index} 处有无穷值。</translation>
    </message>
    <message>
        <source>alphas must be a list of at least one number.</source>
        <translation>alphas 必须是至少含一个数的列表。</translation>
    </message>
    <message>
        <source>{name} has missing (masked) values.</source>
        <translation>{name} 有缺失（被掩码）的值。</translation>
    </message>
    <message>
        <source>{name} must hold real numbers, not {kind}.</source>
        <translation>{name} 必须是实数，而不是 {kind}。</translation>
    </message>
    <message>
        <source>{name} must be a table with at least one row and one column, but its shape is {shape}.</source>
        <translation>{name} 必须是至少有一行一列的表格，但它的形状是 {shape}。</translation>
    </message>
    <message>
        <source>{name} must have one value for each of the {rows} rows, but its shape is {shape}.</source>
        <translation>{name} 必须对 {rows} 行中的每一行有一个值，但它的形状是 {shape}。</translation>
    </message>
    <message>
        <source>{name} has missing values, or mixes numbers and text.</source>
        <translation>{name} 有缺失值，或混有数值和文本。</translation>
    </message>
    <message>
        <source>{name} must be a number, not {value}.</source>
        <translation>{name} 必须是数，而不是 {value}。</translation>
    </message>
    <message>
        <source>alpha must be finite and not negative, but it is {value}.</source>
        <translation>alpha 必须是有限的非负数，但它是 {value}。</translation>
    </message>
    <message>
        <source>The rows of {name} differ in length.</source>
        <translation>{name} 的各行长度不同。</translation>
    </message>
    <message>
        <source>{name} must hold numbers only, with none missing ({detail}).</source>
        <translation>{name} 只能含数值，且不能有缺失（{detail}）。</translation>
    </message>
    <message>
        <source>The equations are inconsistent: no x satisfies Ax = b.</source>
        <translation>方程组不相容：没有 x 满足 Ax = b。</translation>
    </message>
    <message>
        <source>No solution has {size} non-zero entries or fewer, and with {columns} unknowns an exact search beyond that would pass the limit of {limit} subsets. Use p = 1.</source>
        <translation>不存在非零元素不超过 {size} 个的解；有 {columns} 个未知数时，继续精确搜索将超过 {limit} 个子集的上限。请使用 p = 1。</translation>
    </message>
    <message>
        <source>There is no penalty called {name}. The penalties are: {known}.</source>
        <translation>没有名为 {name} 的惩罚。可用的惩罚有：{known}。</translation>
    </message>
    <message>
        <source>Elastic net</source>
        <translation>弹性网络</translation>
    </message>
    <message>
        <source>Best subset (L0)</source>
        <translation>最优子集（L0）</translation>
    </message>
    <message>
        <source>Lasso (L1)</source>
        <translation>Lasso（L1）</translation>
    </message>
    <message>
        <source>Maximum (L∞)</source>
        <translation>最大值（L∞）</translation>
    </message>
    <message>
        <source>Lp</source>
        <translation>Lp</translation>
    </message>
    <message>
        <source>Ridge (L2)</source>
        <translation>岭回归（L2）</translation>
    </message>
    <message>
        <source>The target is too large or too small for its square to be computed. Change its units.</source>
        <translation>目标值过大或过小，无法计算其平方。请更换单位。</translation>
    </message>
    <message>
        <source>A column is too large or too small to fit as it is. Standardise the columns.</source>
        <translation>有一列过大或过小，无法直接拟合。请将各列标准化。</translation>
    </message>
    <message>
        <source>The target has only one class ({name}), so logistic loss has no minimiser.</source>
        <translation>目标只有一个类别（{name}），因此逻辑损失没有最小值点。</translation>
    </message>
    <message>
        <source>Logistic loss needs a target with two classes, but this one has {count}: {levels}.</source>
        <translation>逻辑损失需要有两个类别的目标，但这个目标有 {count} 个：{levels}。</translation>
    </message>
    <message>
        <source>There is no loss called {name}. The losses are: {known}.</source>
        <translation>没有名为 {name} 的损失。可用的损失有：{known}。</translation>
    </message>
    <message>
        <source>standardize must be True or False, not {value}.</source>
        <translation>standardize 必须是 True 或 False，而不是 {value}。</translation>
    </message>
    <message>
        <source>Cross-validation needs at least two folds, but every label is the same.</source>
        <translation>交叉验证至少需要两折，但所有标签都相同。</translation>
    </message>
    <message>
        <source>seed must be a whole number from 0 to 4294967295, not {value}.</source>
        <translation>seed 必须是 0 到 4294967295 之间的整数，而不是 {value}。</translation>
    </message>
    <message>
        <source>folds must be a whole number from 2 to the number of rows ({rows}), or one label for each row, but it is {value}.</source>
        <translation>folds 必须是 2 到行数（{rows}）之间的整数，或每行一个标签，但它是 {value}。</translation>
    </message>
    <message>
        <source>The class {name} is too rare for these folds: one fold holds all its rows ({count}), which leaves none to learn from.</source>
        <translation>类别 {name} 对这样的划分来说太少：它所有的行（{count} 行）都在同一折里，没有剩下可供学习的。</translation>
    </message>
    <message>
        <source>“{text}” could be {large} or {small}: type one of those for α.</source>
        <translation>“{text}”可能是 {large}，也可能是 {small}：请输入其中一个作为 α。</translation>
    </message>
    <message>
        <source>α must be a finite number from 0 up, such as 0.5, 1e-3 or e^-18, not “{text}”.</source>
        <translation>α 必须是有限的非负数，例如 0.5、1e-3 或 e^-18，而不是“{text}”。</translation>
    </message>
    <message>
        <source>There is no lesson “{name}”. The lessons are: {known}.</source>
        <translation>没有课程“{name}”。可用的课程有：{known}。</translation>
    </message>
    <message>
        <source>A scene holds from 1 to {most} models, not {count}.</source>
        <translation>一个场景可容纳 1 到 {most} 个模型，而不是 {count} 个。</translation>
    </message>
    <message>
        <source>It is from a newer normviz (format {found}; this one reads up to {known}). Update normviz.</source>
        <translation>它来自更新版本的 normviz（格式 {found}；当前版本最高可读 {known}）。请更新 normviz。</translation>
    </message>
    <message>
        <source>The field “views” must name at least one view, and none twice: a second is “path#2”.</source>
        <translation>字段“views”必须至少列出一个视图，且不能重复：同一视图的第二份写作“path#2”。</translation>
    </message>
    <message>
        <source>Cannot open the scene “{file}”: {cause}</source>
        <translation>无法打开场景“{file}”：{cause}</translation>
    </message>
    <message>
        <source>It is damaged, or is not a normviz scene ({detail}).</source>
        <translation>它已损坏，或不是 normviz 场景（{detail}）。</translation>
    </message>
    <message>
        <source>This is more than a scene file can hold. Use smaller tables or fewer scenes.</source>
        <translation>这超出了场景文件的容量。请使用更小的表格或更少的场景。</translation>
    </message>
    <message>
        <source>The script reads its data from “{name}”.</source>
        <translation>脚本从“{name}”读取数据。</translation>
    </message>
    <message>
        <source>Unit ball</source>
        <translation>单位球</translation>
    </message>
    <message>
        <source>Dimensions</source>
        <translation>维数</translation>
    </message>
    <message>
        <source>Several p</source>
        <translation>多个 p</translation>
    </message>
    <message>
        <source>Turn</source>
        <translation>旋转</translation>
    </message>
    <message>
        <source>Tilt</source>
        <translation>俯仰</translation>
    </message>
    <message>
        <source>The points that cost as much as a single weight of 1.</source>
        <translation>与单个权重 1 的惩罚相同的点。</translation>
    </message>
    <message>
        <source>L0 counts the non-zeros, so its unit ball is just the axes. It is not a norm.</source>
        <translation>L0 数的是非零元素的个数，所以它的单位球只是坐标轴。它不是范数。</translation>
    </message>
    <message>
        <source>At p = {p} the ball is not convex, and the triangle inequality fails: A to B is {distance} directly, but only {detour} by way of C.</source>
        <translation>p = {p} 时单位球不是凸的，三角不等式不成立：A 到 B 直走是 {distance}，经过 C 却只有 {detour}。</translation>
    </message>
    <message>
        <source>At p = {p} the ball is not convex.</source>
        <translation>p = {p} 时单位球不是凸集。</translation>
    </message>
    <message>
        <source>2-D</source>
        <translation>二维</translation>
    </message>
    <message>
        <source>3-D</source>
        <translation>三维</translation>
    </message>
    <message>
        <source>Lp distance from A: {distance}</source>
        <translation>到 A 的 Lp 距离：{distance}</translation>
    </message>
    <message>
        <source>{zeros:,} of {total:,} coefficients are exactly zero.</source>
        <translation>{total:,} 个系数中有 {zeros:,} 个恰好为零。</translation>
    </message>
    <message>
        <source>No coefficient is exactly zero.</source>
        <translation>没有系数恰好为零。</translation>
    </message>
    <message>
        <source>1 of {total:,} coefficients is exactly zero.</source>
        <translation>{total:,} 个系数中有 1 个恰好为零。</translation>
    </message>
    <message>
        <source>coefficient</source>
        <translation>系数</translation>
    </message>
    <message>
        <source>standardised</source>
        <translation>标准化</translation>
    </message>
    <message>
        <source>unpenalised</source>
        <translation>无惩罚</translation>
    </message>
    <message>
        <source>unpenalised, standardised</source>
        <translation>无惩罚，标准化</translation>
    </message>
    <message>
        <source>Table of coefficients</source>
        <translation>系数表</translation>
    </message>
    <message>
        <source>exactly 0</source>
        <translation>恰好为 0</translation>
    </message>
    <message>
        <source>Coefficients</source>
        <translation>系数</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Data’s units</source>
        <translation>原始单位</translation>
    </message>
    <message>
        <source>column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>bars</source>
        <translation>条形图</translation>
    </message>
    <message>
        <source>a table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Copy table</source>
        <translation>复制表格</translation>
    </message>
    <message>
        <source>unpenalised (least norm of many)</source>
        <translation>无惩罚（多解中范数最小者）</translation>
    </message>
    <message>
        <source>exactly zero</source>
        <translation>恰好为零</translation>
    </message>
    <message>
        <source>The dashed ellipses are the quadratic approximation: close near its centre, and worse further out.</source>
        <translation>虚线椭圆是二次近似：在中心附近很准确，越远误差越大。</translation>
    </message>
    <message>
        <source>Ridge keeps {steep} of w* along the steep axis and {flat} along the flat one.</source>
        <translation>岭回归沿陡峭的轴保留 w* 的 {steep}，沿平坦的轴保留 {flat}。</translation>
    </message>
    <message>
        <source>Contours of the whole objective</source>
        <translation>整个目标函数的等高线</translation>
    </message>
    <message>
        <source>Quadratic approximation</source>
        <translation>二次近似</translation>
    </message>
    <message>
        <source>Why corners?</source>
        <translation>为什么是顶点？</translation>
    </message>
    <message>
        <source>The solution is the lowest point of the whole objective.</source>
        <translation>解是整个目标函数的最低点。</translation>
    </message>
    <message>
        <source>An optimum anywhere in the shade gives an exact zero: {share} of the disc.</source>
        <translation>w* 落在阴影内时，解就有恰好为零的系数。阴影占圆盘面积的 {share}。</translation>
    </message>
    <message>
        <source>For squared loss the quadratic approximation is exact.</source>
        <translation>对平方损失，二次近似是精确的。</translation>
    </message>
    <message>
        <source>In the list of columns, tick one, or after → lock it</source>
        <translation>在列的清单中勾选一列；先按 → 则锁定该列</translation>
    </message>
    <message>
        <source>A handout is a PDF, or a web page that works offline. What should it hold?</source>
        <translation>讲义可以是 PDF，也可以是能离线使用的网页。要导出哪些内容？</translation>
    </message>
    <message>
        <source>Copied to the clipboard.</source>
        <translation>已复制到剪贴板。</translation>
    </message>
    <message>
        <source>The whole course</source>
        <translation>全部课程</translation>
    </message>
    <message>
        <source>Web page</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>This lesson</source>
        <translation>本课</translation>
    </message>
    <message>
        <source>Saved the frames of “{name}”.</source>
        <translation>已保存“{name}”的各帧。</translation>
    </message>
    <message>
        <source>Saved “{name}”.</source>
        <translation>已保存“{name}”。</translation>
    </message>
    <message>
        <source>&amp;Hand out…</source>
        <translation>导出讲义(&amp;H)…</translation>
    </message>
    <message>
        <source>✓ solved exactly</source>
        <translation>✓ 已精确求解</translation>
    </message>
    <message>
        <source>A certificate or a complete search shows that this is the global optimum for this α.</source>
        <translation>最优性条件或穷举搜索表明，这是当前 α 下的全局最优解。</translation>
    </message>
    <message>
        <source>row weights</source>
        <translation>行权重</translation>
    </message>
    <message>
        <source>offset</source>
        <translation>偏移量</translation>
    </message>
    <message>
        <source>Leave &amp;unpenalised</source>
        <translation>不加惩罚(&amp;U)</translation>
    </message>
    <message>
        <source>Use as row &amp;weights</source>
        <translation>用作行权重(&amp;W)</translation>
    </message>
    <message>
        <source>Use as &amp;offset</source>
        <translation>用作偏移量(&amp;O)</translation>
    </message>
    <message>
        <source>“{name}” has the penalty factor {factor}. Click to leave it unpenalised.</source>
        <translation>“{name}”的惩罚因子为 {factor}。单击可使其不受惩罚。</translation>
    </message>
    <message>
        <source>Penalty factor</source>
        <translation>惩罚因子</translation>
    </message>
    <message>
        <source>Penalty &amp;factor…</source>
        <translation>惩罚因子(&amp;F)…</translation>
    </message>
    <message>
        <source>“{name}” is unpenalised. Click to penalise it again.</source>
        <translation>“{name}”不受惩罚。单击可恢复惩罚。</translation>
    </message>
    <message>
        <source>Click to leave “{name}” unpenalised.</source>
        <translation>单击可使“{name}”不受惩罚。</translation>
    </message>
    <message>
        <source>No setting of scikit-learn or glmnet is known to give this fit from the same data.</source>
        <translation>在 scikit-learn 和 glmnet 中，没有已知的设置能用同样的数据得到这个拟合。</translation>
    </message>
    <message>
        <source>Scaling, powers and test rows</source>
        <translation>缩放、幂次与测试集</translation>
    </message>
    <message>
        <source>Categories</source>
        <translation>类别变量</translation>
    </message>
    <message>
        <source>Levels</source>
        <translation>水平数</translation>
    </message>
    <message>
        <source>Irrelevant columns</source>
        <translation>无关的列</translation>
    </message>
    <message>
        <source>Most exposure</source>
        <translation>最大暴露量</translation>
    </message>
    <message>
        <source>Outliers</source>
        <translation>离群点</translation>
    </message>
    <message>
        <source>Distance</source>
        <translation>距离</translation>
    </message>
    <message>
        <source>Where they are in use, f is the penalty factors, v the row weights and o the offset.</source>
        <translation>如有使用，f 为惩罚因子，v 为行权重，o 为偏移量。</translation>
    </message>
    <message>
        <source>{symbol} must be a number, such as 2.5 or 1e-3, not “{text}”.</source>
        <translation>{symbol} 必须是数字，例如 2.5 或 1e-3，而不是“{text}”。</translation>
    </message>
    <message>
        <source>auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Choose {symbol} from the data</source>
        <translation>根据数据选择 {symbol}</translation>
    </message>
    <message>
        <source>Loss, and holding α</source>
        <translation>损失与固定 α</translation>
    </message>
    <message>
        <source>Holding α</source>
        <translation>固定 α</translation>
    </message>
    <message>
        <source>Show the example</source>
        <translation>显示示例</translation>
    </message>
    <message>
        <source>--talk needs a scene file that holds a talk, such as talk.normviz.</source>
        <translation>--talk 需要一个含有讲稿的场景文件，例如 talk.normviz。</translation>
    </message>
    <message>
        <source>A web page is made of a talk or a lesson. Add --talk, or use --lesson.</source>
        <translation>网页只能由讲稿或课程生成。请加上 --talk，或改用 --lesson。</translation>
    </message>
    <message>
        <source>A handout shows each slide as it was set, so these options had no effect: {names}.</source>
        <translation>讲义按原有设置显示每张幻灯片，因此以下选项未起作用：{names}。</translation>
    </message>
    <message>
        <source>“{file}” holds no talk.</source>
        <translation>“{file}”中没有讲稿。</translation>
    </message>
    <message>
        <source>The signal has gaps, so it is no truth. --noise and --lost were not used.</source>
        <translation>信号有缺失值，不能作为真值。未使用 --noise 和 --lost。</translation>
    </message>
    <message>
        <source>To export every slide, add --talk and name a .pdf or .html file.</source>
        <translation>要导出全部幻灯片，请加上 --talk，并指定 .pdf 或 .html 文件。</translation>
    </message>
    <message>
        <source>{flag} has no effect with the {loss} loss.</source>
        <translation>{flag} 对 {loss} 损失不起作用。</translation>
    </message>
    <message>
        <source>Rows {rows}: {cause}</source>
        <translation>第 {rows} 行：{cause}</translation>
    </message>
    <message>
        <source>A decoy</source>
        <translation>诱饵特征</translation>
    </message>
    <message>
        <source>Made to order: y depends on x1, x2 and x3. The decoy only resembles their sum.</source>
        <translation>按需生成：y 取决于 x1、x2 和 x3。诱饵特征只是与它们的和相似。</translation>
    </message>
    <message>
        <source>Made to order: y depends on x and on the first {relevant} of the {columns} categories.</source>
        <translation>按需生成：y 取决于 x，以及 {columns} 个类别变量中的前 {relevant} 个。</translation>
    </message>
    <message>
        <source>Counts</source>
        <translation>计数</translation>
    </message>
    <message>
        <source>Made to order: counts of events whose rate rises with x, over unequal exposures.</source>
        <translation>按需生成：事件的计数，发生率随 x 上升，各行的暴露量不等。</translation>
    </message>
    <message>
        <source>Made to order: noisy samples of the line y = 1 + 2x, with {count} far below it.</source>
        <translation>按需生成：直线 y = 1 + 2x 的带噪声样本，其中 {count} 个远低于直线。</translation>
    </message>
    <message>
        <source>“{name}” holds index:value pairs, as libsvm writes them. Save it as a full table in CSV.</source>
        <translation>“{name}”的内容是 libsvm 格式的 index:value 对。请将它另存为完整的 CSV 表格。</translation>
    </message>
    <message>
        <source>The header’s rows {first:,} to {last:,} were joined into one name for each column.</source>
        <translation>表头的第 {first:,} 至 {last:,} 行已合并，每列一个名称。</translation>
    </message>
    <message>
        <source>TRUE and FALSE were read as 1 and 0 in {items}.</source>
        <translation>{items} 中的 TRUE 和 FALSE 已读作 1 和 0。</translation>
    </message>
    <message>
        <source>Read as numbers, since only some of their values have labels: {labels}.</source>
        <translation>只有部分取值带标签，因此按数值读取：{labels}。</translation>
    </message>
    <message>
        <source>The file unpacks to {size:,} bytes, and the limit is {limit:,}.</source>
        <translation>文件解压后有 {size:,} 字节，而上限是 {limit:,}。</translation>
    </message>
    <message>
        <source>Reading Parquet needs pyarrow, which is large and so is an extra. Install it with “pip install &apos;normviz[parquet]&apos;”, or save the table as CSV.</source>
        <translation>读取 Parquet 需要 pyarrow，它体积较大，因此是可选依赖。请用“pip install &apos;normviz[parquet]&apos;”安装，或将表格另存为 CSV。</translation>
    </message>
    <message>
        <source>{name} must have one value for each of the {columns} columns, but its shape is {shape}.</source>
        <translation>{name} 必须为 {columns} 列中的每一列各给一个值，但它的形状是 {shape}。</translation>
    </message>
    <message>
        <source>{name} cannot be negative, but it is {value} at index {index}.</source>
        <translation>{name} 不能为负，但在索引 {index} 处是 {value}。</translation>
    </message>
    <message>
        <source>A penalty factor must be 0, or from 1e-30 to 1e30.</source>
        <translation>惩罚因子必须为 0，或在 1e-30 到 1e30 之间。</translation>
    </message>
    <message>
        <source>The rows’ weights are all 0, or too large or too small to work with.</source>
        <translation>各行的权重全为 0，或者过大、过小，无法计算。</translation>
    </message>
    <message>
        <source>Huber</source>
        <translation>Huber</translation>
    </message>
    <message>
        <source>Huber loss</source>
        <translation>Huber 损失</translation>
    </message>
    <message>
        <source>the residual, in the target’s units, past which the loss is straight</source>
        <translation>残差（以目标的单位计）超过此值后，损失变为线性</translation>
    </message>
    <message>
        <source>log-loss</source>
        <translation>对数损失</translation>
    </message>
    <message>
        <source>Poisson</source>
        <translation>泊松</translation>
    </message>
    <message>
        <source>Poisson loss</source>
        <translation>泊松损失</translation>
    </message>
    <message>
        <source>Poisson loss needs counts, which cannot be negative, but the target is {value} in {row}.</source>
        <translation>泊松损失要求目标是计数，不能为负，但目标在{row}是 {value}。</translation>
    </message>
    <message>
        <source>Every count is 0, so Poisson loss has no minimiser.</source>
        <translation>计数全为 0，因此泊松损失没有最小值点。</translation>
    </message>
    <message>
        <source>mean absolute error</source>
        <translation>平均绝对误差</translation>
    </message>
    <message>
        <source>AUC</source>
        <translation>AUC</translation>
    </message>
    <message>
        <source>share misclassified</source>
        <translation>误分类率</translation>
    </message>
    <message>
        <source>There is no metric called {name}. Besides the loss’s own there are: {known}.</source>
        <translation>没有名为 {name} 的评价指标。除损失本身外，还有：{known}。</translation>
    </message>
    <message>
        <source>The metric {name} is for two classes, so it needs the logistic loss.</source>
        <translation>评价指标 {name} 用于二分类，因此需要 logistic 损失。</translation>
    </message>
    <message>
        <source>the row at index {index}</source>
        <translation>索引为 {index} 的行</translation>
    </message>
    <message>
        <source>{name} must be from {low} to {high}, but it is {value}.</source>
        <translation>{name} 必须在 {low} 到 {high} 之间，但它是 {value}。</translation>
    </message>
    <message>
        <source>{name} must be finite and above {low}, but it is {value}.</source>
        <translation>{name} 必须是大于 {low} 的有限数，但它是 {value}。</translation>
    </message>
    <message>
        <source>There is no parameter called {name}.</source>
        <translation>没有名为 {name} 的参数。</translation>
    </message>
    <message>
        <source>{id} needs a value for {name}.</source>
        <translation>{id} 需要给出 {name} 的值。</translation>
    </message>
    <message>
        <source>{cause} by the best columns at α = {alpha}, so there is no finite fit: the loss keeps falling as their coefficients grow. Use an α above {end}.</source>
        <translation>在 α = {alpha} 的最优列上，{cause}，因此不存在有限的拟合：随着这些系数增大，损失会一直下降。请使用大于 {end} 的 α。</translation>
    </message>
    <message>
        <source>Adaptive lasso</source>
        <translation>自适应 Lasso</translation>
    </message>
    <message>
        <source>the share of L1</source>
        <translation>L1 所占的比例</translation>
    </message>
    <message>
        <source>Group lasso</source>
        <translation>组 Lasso</translation>
    </message>
    <message>
        <source>The columns of a group share one penalty factor, but those of {names} differ.</source>
        <translation>同一组的列共用一个惩罚因子，但 {names} 的因子不同。</translation>
    </message>
    <message>
        <source>the exponent</source>
        <translation>指数</translation>
    </message>
    <message>
        <source>The penalties l0 and linf lie beyond.</source>
        <translation>此范围之外是惩罚 l0 和 linf。</translation>
    </message>
    <message>
        <source>MCP</source>
        <translation>MCP</translation>
    </message>
    <message>
        <source>weights past γα are not shrunk</source>
        <translation>超过 γα 的权重不再收缩</translation>
    </message>
    <message>
        <source>SCAD</source>
        <translation>SCAD</translation>
    </message>
    <message>
        <source>{cause} by the unpenalised columns ({names}), so there is no finite fit at any α. Penalise them, or leave them out.</source>
        <translation>在不受惩罚的列（{names}）上，{cause}，因此任何 α 下都不存在有限的拟合。请惩罚这些列，或将其排除。</translation>
    </message>
    <message>
        <source>error rate</source>
        <translation>错误率</translation>
    </message>
    <message>
        <source>Every training row with {condition} has the target {label}</source>
        <translation>满足 {condition} 的训练行，目标全都是 {label}</translation>
    </message>
    <message>
        <source>Some rows with the target {label} are separable from the rest</source>
        <translation>目标为 {label} 的部分行可与其余行分开</translation>
    </message>
    <message>
        <source>Cross-validation needs at least two folds, but only one has rows of any weight.</source>
        <translation>交叉验证至少需要两折，但只有一折含有权重大于 0 的行。</translation>
    </message>
    <message>
        <source>AUC needs both classes in every fold, but one fold has only one. Use fewer folds.</source>
        <translation>AUC 要求每一折都含有两个类别，但有一折只有一个类别。请减少折数。</translation>
    </message>
    <message>
        <source>The goal must be reached with the step’s own model. Reset the step, and try again.</source>
        <translation>任务必须用本步原有的模型完成。请重置本步后再试。</translation>
    </message>
    <message>
        <source>The goal must be reached with the step’s own data. Reset the step, and try again.</source>
        <translation>任务必须用本步原有的数据完成。请重置本步后再试。</translation>
    </message>
    <message>
        <source>Why regularise</source>
        <translation>为什么要正则化</translation>
    </message>
    <message>
        <source>Norms and sparsity</source>
        <translation>范数与稀疏性</translation>
    </message>
    <message>
        <source>Ridge in depth</source>
        <translation>深入岭回归</translation>
    </message>
    <message>
        <source>Choosing a model</source>
        <translation>模型选择</translation>
    </message>
    <message>
        <source>Deep learning</source>
        <translation>深度学习</translation>
    </message>
    <message>
        <source>not standardised</source>
        <translation>未标准化</translation>
    </message>
    <message>
        <source>{name} loss</source>
        <translation>{name}损失</translation>
    </message>
    <message>
        <source>The field “{name}” must be the place of a model, from 0 to {last}, not {place}.</source>
        <translation>字段“{name}”必须是某个模型的序号（0 到 {last}），而不是 {place}。</translation>
    </message>
    <message>
        <source>“{id}” has no parameter “{name}”.</source>
        <translation>“{id}”没有参数“{name}”。</translation>
    </message>
    <message>
        <source>{tool} cannot repeat a fit under the {loss} loss. It can under these: {known}.</source>
        <translation>{tool} 无法重现 {loss} 损失下的拟合。它支持这些损失：{known}。</translation>
    </message>
    <message>
        <source>{tool} has no {penalty} penalty. It can repeat ridge, lasso, adaptive-lasso and elastic-net fits.</source>
        <translation>{tool} 没有 {penalty} 惩罚。它可以重现 ridge、lasso、adaptive-lasso 和 elastic-net 的拟合。</translation>
    </message>
    <message>
        <source>scikit-learn cannot leave a column unpenalised, as “{name}” is.</source>
        <translation>scikit-learn 无法让某一列（如“{name}”）不受惩罚。</translation>
    </message>
    <message>
        <source>scikit-learn cannot give penalty factors to the {penalty} penalty.</source>
        <translation>scikit-learn 无法为 {penalty} 惩罚设置惩罚因子。</translation>
    </message>
    <message>
        <source>scikit-learn cannot join the poisson loss to the {penalty} penalty, only to ridge.</source>
        <translation>scikit-learn 的 poisson 损失只能搭配 ridge，不能搭配 {penalty} 惩罚。</translation>
    </message>
    <message>
        <source>scikit-learn cannot add an offset under the logistic loss.</source>
        <translation>scikit-learn 无法在 logistic 损失下加入偏移量。</translation>
    </message>
    <message>
        <source>glmnet can, so export an R script instead.</source>
        <translation>glmnet 可以，请改为导出 R 脚本。</translation>
    </message>
    <message>
        <source>{name} at α = {alpha}. A small ball is the lasso’s diamond and a larger one a star, until its arms run on for ever.</source>
        <translation>α = {alpha} 时的 {name}。球很小时是 Lasso 的菱形，大一些就成了星形，再大则各臂无限延伸。</translation>
    </message>
    <message>
        <source>{name} at α = {alpha}. The ball’s shape changes with α and with its size.</source>
        <translation>α = {alpha} 时的 {name}。球的形状随 α 和球的大小而变。</translation>
    </message>
    <message>
        <source>Each ball holds the points that cost no more than a single weight of 1. Drag to turn them.</source>
        <translation>每个球内的点，其代价都不超过单个大小为 1 的权重。拖动可以旋转。</translation>
    </message>
    <message>
        <source>{name} stretches its ball along the weights that a first fit found large: here ({values}).</source>
        <translation>{name} 的球沿着初始估计较大的权重方向拉长：这里初始估计为 ({values})。</translation>
    </message>
    <message>
        <source>{name} has the lasso’s corners and ridge’s bulging sides. It is no Lp ball.</source>
        <translation>{name}的球既有 Lasso 的顶点，又有岭回归外凸的边。它不是 Lp 球。</translation>
    </message>
    <message>
        <source>unit ball</source>
        <translation>单位球</translation>
    </message>
    <message>
        <source>ball through x</source>
        <translation>过 x 的球</translation>
    </message>
    <message>
        <source>another budget</source>
        <translation>其他预算</translation>
    </message>
    <message>
        <source>With no penalty, the coefficients range from {low} to {high}.</source>
        <translation>不加惩罚时，系数最小为 {low}，最大为 {high}。</translation>
    </message>
    <message>
        <source>The two gradients</source>
        <translation>两个梯度</translation>
    </message>
    <message>
        <source>The solution is a lowest point of the whole objective, which may have others.</source>
        <translation>解是整个目标函数的一个极小点，极小点可能不止一个。</translation>
    </message>
    <message>
        <source>At α = 0 the penalty has no gradient, so the solution rests where the loss is flat.</source>
        <translation>α = 0 时惩罚没有梯度，所以解停在损失平坦的地方。</translation>
    </message>
    <message>
        <source>Both gradients are zero here.</source>
        <translation>这里两个梯度都为零。</translation>
    </message>
    <message>
        <source>Ridge, at the same loss, would keep {steep} of w* along the steep axis and {flat} along the flat one.</source>
        <translation>在相同损失下，岭回归会沿陡峭的轴保留 w* 的 {steep}，沿平坦的轴保留 {flat}。</translation>
    </message>
    <message>
        <source>With no corner on an axis, the optima that give an exact zero cover 0% of the disc.</source>
        <translation>坐标轴上没有顶点，产生精确零的最优解占圆盘的 0%。</translation>
    </message>
    <message>
        <source>This uses the quadratic approximation.</source>
        <translation>这里使用了二次近似。</translation>
    </message>
    <message>
        <source>quadratic approximation</source>
        <translation>二次近似</translation>
    </message>
    <message>
        <source>reference disc</source>
        <translation>参考圆盘</translation>
    </message>
    <message>
        <source>ridge</source>
        <translation>岭回归</translation>
    </message>
    <message>
        <source>subgradients</source>
        <translation>次梯度</translation>
    </message>
    <message>
        <source>This is a slice of the {count:,}-column model, with the other coefficients held as fitted.</source>
        <translation>这是 {count:,} 列模型的一个切片，其他系数固定在拟合值上。</translation>
    </message>
    <message>
        <source>At α = 0 nothing is penalised: the solution is the unpenalised optimum.</source>
        <translation>α = 0 时没有惩罚：解就是无惩罚的最优解。</translation>
    </message>
    <message>
        <source>A chosen layer needs a model of just two columns.</source>
        <translation>所选的图层需要只有两列的模型。</translation>
    </message>
    <message>
        <source>Contours need two features, and this model has one.</source>
        <translation>等高线需要两个特征，而这个模型只有一个。</translation>
    </message>
    <message>
        <source>Add its square</source>
        <translation>加入它的平方</translation>
    </message>
    <message>
        <source>Use all columns</source>
        <translation>使用所有列</translation>
    </message>
    <message>
        <source>Loss contours</source>
        <translation>损失等高线</translation>
    </message>
    <message>
        <source>Keep only these two</source>
        <translation>只保留这两列</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>图层</translation>
    </message>
    <message>
        <source>{name} (standardised coefficient)</source>
        <translation>{name}（标准化系数）</translation>
    </message>
    <message>
        <source>{name} (coefficient)</source>
        <translation>{name}（系数）</translation>
    </message>
    <message>
        <source>solution</source>
        <translation>解</translation>
    </message>
    <message>
        <source>unpenalised w*</source>
        <translation>无惩罚解 w*</translation>
    </message>
    <message>
        <source>one of many w*</source>
        <translation>众多 w* 之一</translation>
    </message>
    <message>
        <source>Across</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>纵轴</translation>
    </message>
    <message>
        <source>Close-up</source>
        <translation>特写</translation>
    </message>
    <message>
        <source>t = {budget}, α = {alpha}</source>
        <translation>t = {budget}，α = {alpha}</translation>
    </message>
    <message>
        <source>solutions for all α, projected</source>
        <translation>所有 α 的解（投影）</translation>
    </message>
    <message>
        <source>solutions for all α</source>
        <translation>所有 α 的解</translation>
    </message>
    <message>
        <source>jump</source>
        <translation>跳跃</translation>
    </message>
    <message>
        <source>best with the others held</source>
        <translation>固定其他系数时的最优点</translation>
    </message>
    <message>
        <source>{point}, projected</source>
        <translation>{point}（投影）</translation>
    </message>
    <message>
        <source>data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>held out</source>
        <translation>留出集</translation>
    </message>
    <message>
        <source>truth</source>
        <translation>真值</translation>
    </message>
    <message>
        <source>Use ridge</source>
        <translation>使用岭回归</translation>
    </message>
    <message>
        <source>Adam with L2 ends {first} from the ridge solution and AdamW ends {second} from it: they are different methods.</source>
        <translation>带 L2 的 Adam 最终距岭回归的解 {first}，AdamW 距它 {second}：它们是不同的方法。</translation>
    </message>
    <message>
        <source>Gradient descent</source>
        <translation>梯度下降</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>One step at a time</source>
        <translation>一步一步看</translation>
    </message>
    <message>
        <source>Subgradient against proximal</source>
        <translation>次梯度法对近端法</translation>
    </message>
    <message>
        <source>Adam with L2 against AdamW</source>
        <translation>带 L2 的 Adam 对 AdamW</translation>
    </message>
    <message>
        <source>Early stopping against ridge</source>
        <translation>提前停止对岭回归</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>单步</translation>
    </message>
    <message>
        <source>Adam with L2</source>
        <translation>带 L2 的 Adam</translation>
    </message>
    <message>
        <source>step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>▶ Run</source>
        <translation>▶ 运行</translation>
    </message>
    <message>
        <source>start</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>ridge path</source>
        <translation>岭回归路径</translation>
    </message>
    <message>
        <source>gradient step</source>
        <translation>梯度步</translation>
    </message>
    <message>
        <source>There is no w*, so this is the quadratic approximation about the least penalised fit.</source>
        <translation>w* 不存在，所以这里是惩罚最小的拟合处的二次近似。</translation>
    </message>
    <message>
        <source>This is what ridge would do at the same training loss.</source>
        <translation>这是岭回归在相同训练损失下的效果。</translation>
    </message>
    <message>
        <source>Every column is constant, so the loss has no curvature.</source>
        <translation>所有列都是常数，所以损失没有曲率。</translation>
    </message>
    <message>
        <source>{freedom} of {count:,} degrees of freedom are left, and the condition number falls from {before} to {after}.</source>
        <translation>{count:,} 个自由度还剩 {freedom} 个，条件数从 {before} 降到 {after}。</translation>
    </message>
    <message>
        <source>At α = 0 nothing is shrunk. The condition number is {before}.</source>
        <translation>α = 0 时没有收缩。条件数是 {before}。</translation>
    </message>
    <message>
        <source>after ridge</source>
        <translation>岭回归之后</translation>
    </message>
    <message>
        <source>None of these views has a run to film. Gradient descent has one.</source>
        <translation>这些视图都没有可以录制的运行过程。梯度下降视图有。</translation>
    </message>
    <message>
        <source>That GIF would be too large. Lower its size, its dpi or its number of frames.</source>
        <translation>这个 GIF 会过大。请减小尺寸、dpi 或帧数。</translation>
    </message>
    <message>
        <source>Standard</source>
        <translation>标准</translation>
    </message>
    <message>
        <source>Slide</source>
        <translation>幻灯片</translation>
    </message>
    <message>
        <source>Paper column</source>
        <translation>论文单栏</translation>
    </message>
    <message>
        <source>Print in greys</source>
        <translation>灰度打印</translation>
    </message>
    <message>
        <source>A figure’s sides must be from 0.2 to 100 inches long.</source>
        <translation>图的边长必须在 0.2 到 100 英寸之间。</translation>
    </message>
    <message>
        <source>{width:,} × {height:,} pixels is too large. Lower the size or the dpi.</source>
        <translation>{width:,} × {height:,} 像素过大。请减小尺寸或 dpi。</translation>
    </message>
    <message>
        <source>Data and model</source>
        <translation>数据与模型</translation>
    </message>
    <message>
        <source>A click adds</source>
        <translation>单击添加</translation>
    </message>
    <message>
        <source>Or click in the plot. Points can be dragged.</source>
        <translation>也可以在图中单击。点可以拖动。</translation>
    </message>
    <message>
        <source>The last one moved or added. Or right-click any point.</source>
        <translation>最后移动或添加的那个点。也可以右键单击任意点。</translation>
    </message>
    <message>
        <source>Add a point</source>
        <translation>添加一个点</translation>
    </message>
    <message>
        <source>Remove a point</source>
        <translation>删除一个点</translation>
    </message>
    <message>
        <source>predicted probability</source>
        <translation>预测概率</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>The training log-loss is {loss}.</source>
        <translation>训练对数损失是 {loss}。</translation>
    </message>
    <message>
        <source>One row in {stride:,} is drawn.</source>
        <translation>每 {stride:,} 行画出一行。</translation>
    </message>
    <message>
        <source>actual {target}</source>
        <translation>实际的 {target}</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>High contrast</source>
        <translation>高对比度</translation>
    </message>
    <message>
        <source>The ball grows until it first touches the line.</source>
        <translation>球不断长大，直到第一次碰到直线。</translation>
    </message>
    <message>
        <source>Least-norm solutions</source>
        <translation>最小范数解</translation>
    </message>
    <message>
        <source>A line needs two different points.</source>
        <translation>直线需要两个不同的点。</translation>
    </message>
    <message>
        <source>Reset the line</source>
        <translation>重置直线</translation>
    </message>
    <message>
        <source>The sparsest solutions are where the line crosses an axis, such as ({x}, {y}).</source>
        <translation>最稀疏的解在直线与坐标轴的交点处，例如 ({x}, {y})。</translation>
    </message>
    <message>
        <source>recovered exactly</source>
        <translation>精确恢复</translation>
    </message>
    <message>
        <source>searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>The ball first touches the line at ({x}, {y}). Neither entry is zero: the solution is dense.</source>
        <translation>球在 ({x}, {y}) 处第一次碰到直线。两个分量都不为零：解是稠密的。</translation>
    </message>
    <message>
        <source>The ball first touches the line at ({x}, {y}), on an axis: the solution is sparse.</source>
        <translation>球在坐标轴上的 ({x}, {y}) 处第一次碰到直线：解是稀疏的。</translation>
    </message>
    <message>
        <source>a line in the plane</source>
        <translation>平面上的直线</translation>
    </message>
    <message>
        <source>a sparse signal</source>
        <translation>稀疏信号</translation>
    </message>
    <message>
        <source>▶ Inflate</source>
        <translation>▶ 膨胀</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>all x with Ax = b</source>
        <translation>满足 Ax = b 的所有 x</translation>
    </message>
    <message>
        <source>Measurements</source>
        <translation>测量次数</translation>
    </message>
    <message>
        <source>Non-zeros</source>
        <translation>非零个数</translation>
    </message>
    <message>
        <source>Unknowns</source>
        <translation>未知数个数</translation>
    </message>
    <message>
        <source>too many subsets to try</source>
        <translation>子集太多，无法穷举</translation>
    </message>
    <message>
        <source>Neural network</source>
        <translation>神经网络</translation>
    </message>
    <message>
        <source>Use the noisy curve</source>
        <translation>使用带噪声的曲线</translation>
    </message>
    <message>
        <source>epoch</source>
        <translation>轮数</translation>
    </message>
    <message>
        <source>Units a layer</source>
        <translation>每层单元数</translation>
    </message>
    <message>
        <source>Penalise the biases too</source>
        <translation>同时惩罚偏置</translation>
    </message>
    <message>
        <source>Learnt function</source>
        <translation>学到的函数</translation>
    </message>
    <message>
        <source>Connections</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>training loss</source>
        <translation>训练损失</translation>
    </message>
    <message>
        <source>test loss</source>
        <translation>测试损失</translation>
    </message>
    <message>
        <source>degrees of freedom</source>
        <translation>自由度</translation>
    </message>
    <message>
        <source>size of the subset</source>
        <translation>子集的大小</translation>
    </message>
    <message>
        <source>At α = {alpha} the {total:,} features have {freedom} degrees of freedom.</source>
        <translation>α = {alpha} 时，{total:,} 个特征有 {freedom} 个自由度。</translation>
    </message>
    <message>
        <source>No α reaches the best subset of size {sizes}.</source>
        <translation>没有任何 α 能给出大小为 {sizes} 的最优子集。</translation>
    </message>
    <message>
        <source>Coefficient paths</source>
        <translation>系数路径</translation>
    </message>
    <message>
        <source>Against</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>non-zero coefficients</source>
        <translation>非零系数个数</translation>
    </message>
    <message>
        <source>log α</source>
        <translation>log α</translation>
    </message>
    <message>
        <source>the norm</source>
        <translation>范数</translation>
    </message>
    <message>
        <source>other features, less the {count:,} smallest</source>
        <translation>其他特征，略去最小的 {count:,} 个</translation>
    </message>
    <message>
        <source>subset size</source>
        <translation>子集大小</translation>
    </message>
    <message>
        <source>Prior and posterior</source>
        <translation>先验与后验</translation>
    </message>
    <message>
        <source>size {size}</source>
        <translation>大小 {size}</translation>
    </message>
    <message>
        <source>This column is constant, so the data says nothing about its coefficient.</source>
        <translation>这一列是常数，所以数据不能提供关于其系数的任何信息。</translation>
    </message>
    <message>
        <source>Coefficient</source>
        <translation>系数</translation>
    </message>
    <message>
        <source>Laplace prior, scale {scale}</source>
        <translation>拉普拉斯先验，尺度 {scale}</translation>
    </message>
    <message>
        <source>mode</source>
        <translation>众数</translation>
    </message>
    <message>
        <source>prior</source>
        <translation>先验</translation>
    </message>
    <message>
        <source>posterior mean</source>
        <translation>后验均值</translation>
    </message>
    <message>
        <source>Prior with p = {p}, scale {scale}</source>
        <translation>p = {p} 的先验，尺度 {scale}</translation>
    </message>
    <message>
        <source>That is too many samples for so many columns.</source>
        <translation>对这么多列来说，样本组数太多了。</translation>
    </message>
    <message>
        <source>Use 50 samples</source>
        <translation>使用 50 组样本</translation>
    </message>
    <message>
        <source>The truth is unknown, so there is no bias to show.</source>
        <translation>真值未知，因此无法显示偏差。</translation>
    </message>
    <message>
        <source>{count} more samples have no fit at this α.</source>
        <translation>另有 {count} 组样本在此 α 下没有拟合。</translation>
    </message>
    <message>
        <source>Bias² + variance is least near α = {alpha}.</source>
        <translation>偏差² + 方差在 α = {alpha} 附近最小。</translation>
    </message>
    <message>
        <source>Resampling</source>
        <translation>重采样</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本组数</translation>
    </message>
    <message>
        <source>variance</source>
        <translation>方差</translation>
    </message>
    <message>
        <source>bias²</source>
        <translation>偏差²</translation>
    </message>
    <message>
        <source>An unpenalised coefficient of {given} becomes exactly zero.</source>
        <translation>无惩罚解为 {given} 时，系数恰好变为零。</translation>
    </message>
    <message>
        <source>An unpenalised coefficient of {given} becomes {result}.</source>
        <translation>无惩罚解为 {given} 时，加惩罚后的系数为 {result}。</translation>
    </message>
    <message>
        <source>Hard thresholding keeps a coefficient whole or drops it.</source>
        <translation>硬阈值要么完整保留一个系数，要么丢掉它。</translation>
    </message>
    <message>
        <source>Shrinkage</source>
        <translation>收缩</translation>
    </message>
    <message>
        <source>unpenalised coefficient</source>
        <translation>无惩罚的系数</translation>
    </message>
    <message>
        <source>Over {count} shuffles the best α ran from {low} to {high}.</source>
        <translation>在 {count} 次划分中，最优的 α 从 {low} 到 {high} 不等。</translation>
    </message>
    <message>
        <source>Validation</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>Reshuffle</source>
        <translation>重新划分</translation>
    </message>
    <message>
        <source>Folds</source>
        <translation>折数</translation>
    </message>
    <message>
        <source>mean squared error</source>
        <translation>均方误差</translation>
    </message>
    <message>
        <source>Go to α min</source>
        <translation>转到 α min</translation>
    </message>
    <message>
        <source>X lacks columns that the model was fitted to: {names}.</source>
        <translation>X 缺少拟合模型时用到的列：{names}。</translation>
    </message>
    <message>
        <source>The columns of X cannot be matched by name, since more than one is called {names}. Give each a name of its own.</source>
        <translation>无法按名称匹配 X 的列，因为不止一列名为 {names}。请给每列取不同的名称。</translation>
    </message>
    <message>
        <source>The indexes of {first} and {second} hold the same labels in another order. Put their rows in one order, or pass arrays to pair the rows by position.</source>
        <translation>{first} 和 {second} 的索引标签相同，但顺序不同。请把它们的行排成同一顺序，或传入数组以按位置配对。</translation>
    </message>
    <message>
        <source>&amp;Present, from your talk if there is one</source>
        <translation>演示，有讲稿则播放讲稿(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Full screen</source>
        <translation>全屏(&amp;F)</translation>
    </message>
    <message>
        <source>While presenting, blank the screen</source>
        <translation>演示时黑屏</translation>
    </message>
    <message>
        <source>There is a film of that name already: “{name}” and {more:,} more frames.</source>
        <translation>已有同名动画：“{name}”及另外 {more:,} 帧。</translation>
    </message>
    <message>
        <source>Finish it first</source>
        <translation>等它完成</translation>
    </message>
    <message>
        <source>Stop it</source>
        <translation>停止导出</translation>
    </message>
    <message>
        <source>An export is still running.</source>
        <translation>导出还没有完成。</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>正在复制</translation>
    </message>
    <message>
        <source>Exporting {name}</source>
        <translation>正在导出 {name}</translation>
    </message>
    <message>
        <source>Replace it</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>&amp;Leave, and keep this scene as your own</source>
        <translation>退出，并把此场景留作自己的(&amp;L)</translation>
    </message>
    <message>
        <source>Go back to your own work</source>
        <translation>回到你自己的工作</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>以后再说</translation>
    </message>
    <message>
        <source>Play it here</source>
        <translation>在此播放</translation>
    </message>
    <message>
        <source>normviz ended with work unsaved. A copy from {time} was kept.</source>
        <translation>normviz 结束时有工作尚未保存，已为你保留 {time} 的副本。</translation>
    </message>
    <message>
        <source>Sweep α back and forth ({key})</source>
        <translation>来回扫动 α（{key}）</translation>
    </message>
    <message>
        <source>That box was still for the last model. Type the value again.</source>
        <translation>刚才那个输入框对应的还是上一个模型，请重新输入。</translation>
    </message>
    <message>
        <source>Save under another name…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Your own work has changes that are not saved.</source>
        <translation>你自己的工作有尚未保存的更改。</translation>
    </message>
    <message>
        <source>“{name}” holds the table {tables}, which this scene no longer uses.</source>
        <translation>“{name}”中存有表格{tables}，而当前场景已不再使用它。</translation>
    </message>
    <message>
        <source>There is no scene to save yet.</source>
        <translation>还没有可保存的场景。</translation>
    </message>
    <message>
        <source>Your own work was saved. The scene on show is only being visited.</source>
        <translation>已保存你自己的工作。当前场景只是临时查看，不在其中。</translation>
    </message>
    <message>
        <source>Opening {name}</source>
        <translation>正在打开 {name}</translation>
    </message>
    <message>
        <source>The scene was not saved. {cause}</source>
        <translation>场景未能保存。{cause}</translation>
    </message>
    <message>
        <source>Saving</source>
        <translation>正在保存</translation>
    </message>
    <message>
        <source>Cannot write “{file}”: it is write-protected.</source>
        <translation>无法写入“{file}”：它是只读文件。</translation>
    </message>
    <message>
        <source>The file holds a talk of 1 slide. Only its scene was used.</source>
        <translation>该文件含有一份讲稿，共 1 张幻灯片。这里只用了它的场景。</translation>
    </message>
    <message>
        <source>The file holds a talk of {count:,} slides. Only its scene was used.</source>
        <translation>该文件含有一份讲稿，共 {count:,} 张幻灯片。这里只用了它的场景。</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>正在读取</translation>
    </message>
    <message>
        <source>Fitting</source>
        <translation>正在拟合</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>正在导出</translation>
    </message>
    <message>
        <source>Cross-validating</source>
        <translation>正在交叉验证</translation>
    </message>
    <message>
        <source>Cannot write to standard output: it is closed.</source>
        <translation>无法写入标准输出：它已关闭。</translation>
    </message>
    <message>
        <source>Cannot write to standard output: {cause}.</source>
        <translation>无法写入标准输出：{cause}。</translation>
    </message>
    <message>
        <source>row {line}</source>
        <translation>第 {line} 行</translation>
    </message>
    <message>
        <source>The row weights “{name}” must be a column of numbers, but row {line} has “{cell}”.</source>
        <translation>行权重“{name}”必须是数值列，但第 {line} 行是“{cell}”。</translation>
    </message>
    <message>
        <source>The offset “{name}” must be a column of numbers, but row {line} has “{cell}”.</source>
        <translation>偏移量“{name}”必须是数值列，但第 {line} 行是“{cell}”。</translation>
    </message>
    <message>
        <source>The row weights “{name}” cannot be negative, but row {line} has {cell}.</source>
        <translation>行权重“{name}”不能为负，但第 {line} 行是 {cell}。</translation>
    </message>
    <message>
        <source>The column “{name}” has no values.</source>
        <translation>列“{name}”没有任何值。</translation>
    </message>
    <message>
        <source>Not in the model, so their penalty factors do nothing: {names}.</source>
        <translation>以下各项不在模型中，其惩罚因子不起作用：{names}。</translation>
    </message>
    <message>
        <source>The penalty factor of “{name}” must be a finite number from 0 up, not {value}.</source>
        <translation>“{name}”的惩罚因子必须是不小于 0 的有限数，而不是 {value}。</translation>
    </message>
    <message>
        <source>The table has {count:,} rows, and the limit is {limit:,} rows. Use a sample of them.</source>
        <translation>表格有 {count:,} 行，上限是 {limit:,} 行。请抽取部分行。</translation>
    </message>
    <message>
        <source>The text has {count:,} lines, and the limit is {limit:,} rows. Use a sample of them.</source>
        <translation>文本有 {count:,} 行，上限是 {limit:,} 行。请抽取部分行。</translation>
    </message>
    <message>
        <source>{lines:,} lines of {columns:,} columns are more than the limit of {limit:,} cells.</source>
        <translation>{lines:,} 行文本、每行 {columns:,} 列，超过了 {limit:,} 个单元格的上限。</translation>
    </message>
    <message>
        <source>A row has more cells than the table’s {width:,} columns. Making room for them would pass the limit of {columns:,} columns or {cells:,} cells. Correct it, or set the separator.</source>
        <translation>有一行的单元格多于表格的 {width:,} 列。要容纳它们，就会超过 {columns:,} 列或 {cells:,} 个单元格的上限。请更正该行，或设置分隔符。</translation>
    </message>
    <message>
        <source>The workbook is too large: it unpacks to {size:,} bytes, and the limit for a file of its size is {limit:,}.</source>
        <translation>工作簿过大：解压后有 {size:,} 字节，而这样大小的文件的上限是 {limit:,} 字节。</translation>
    </message>
    <message>
        <source>“{name}” is too large: it has {size:,} bytes, and the limit is {limit:,}.</source>
        <translation>“{name}”过大：它有 {size:,} 字节，上限是 {limit:,} 字节。</translation>
    </message>
    <message>
        <source>The classes are separable</source>
        <translation>两类完全可分</translation>
    </message>
    <message>
        <source>The classes are separable in part</source>
        <translation>两类部分可分</translation>
    </message>
    <message>
        <source>{cause}, so there is no finite fit at α = 0: the loss keeps falling as the coefficients grow. Use a larger α.</source>
        <translation>{cause}，因此 α = 0 时不存在有限的拟合：系数越大，损失越低。请使用更大的 α。</translation>
    </message>
    <message>
        <source>{cause}. {consequence}</source>
        <translation>{cause}。{consequence}</translation>
    </message>
    <message>
        <source>Every training row with {condition} is in the class “{label}”</source>
        <translation>满足 {condition} 的训练行全都属于类别“{label}”</translation>
    </message>
    <message>
        <source>X has no row for these rows of the file, which hold no data: {rows}.</source>
        <translation>文件的这些行没有数据，X 中没有对应的行：{rows}。</translation>
    </message>
    <message>
        <source>The number that multiplies α for “{name}”. 0 leaves it unpenalised.</source>
        <translation>“{name}”的 α 要乘以的倍数。0 表示不惩罚。</translation>
    </message>
    <message>
        <source>“{name}” holds {kind} data, so it has no sheet, separator or header row to set.</source>
        <translation>“{name}”是 {kind} 文件，没有可设置的工作表、分隔符或表头行。</translation>
    </message>
    <message>
        <source>“{name}” cannot be read as {kind} data. It may be damaged or cut short. ({reason})</source>
        <translation>无法将“{name}”作为 {kind} 文件读取。它可能已损坏或不完整。（{reason}）</translation>
    </message>
    <message>
        <source>The classes can be separated</source>
        <translation>两类可分</translation>
    </message>
    <message>
        <source>The classes can be separated in part</source>
        <translation>两类部分可分</translation>
    </message>
    <message>
        <source>With one of the folds held out: {cause}</source>
        <translation>留出其中一折后：{cause}</translation>
    </message>
    <message>
        <source>a whole number from {low} to {high}</source>
        <translation>介于 {low} 和 {high} 之间的整数</translation>
    </message>
    <message>
        <source>a number from {low} to {high}</source>
        <translation>介于 {low} 和 {high} 之间的数</translation>
    </message>
    <message>
        <source>a list of {most}, each {each}</source>
        <translation>含 {most} 项的列表，每项为{each}</translation>
    </message>
    <message>
        <source>a list of up to {most}, each {each}</source>
        <translation>至多含 {most} 项的列表，每项为{each}</translation>
    </message>
    <message>
        <source>one of {values}</source>
        <translation>下列之一：{values}</translation>
    </message>
    <message>
        <source>Cannot write “{file}”: it is an input, and would be lost. Choose another name.</source>
        <translation>无法写入“{file}”：它是输入文件，写入会使它丢失。请换一个名称。</translation>
    </message>
    <message>
        <source>It is larger than a scene may be: {size:,} bytes, where the limit is {most:,}.</source>
        <translation>它超出了场景的大小上限：共 {size:,} 字节，上限为 {most:,}。</translation>
    </message>
    <message>
        <source>The field “pair” must name two different features.</source>
        <translation>字段“pair”必须给出两个不同的特征。</translation>
    </message>
    <message>
        <source>“{name}” has been changed by another window or program since it was read here.</source>
        <translation>在此窗口读取之后，“{name}”已被另一个窗口或程序修改。</translation>
    </message>
    <message>
        <source>“{file}” is in the way. It is not from an earlier export, or has been changed since. Move it, or choose another name.</source>
        <translation>已存在“{file}”，它不是先前导出的文件，或导出后被修改过。请把它移走，或换一个名称。</translation>
    </message>
    <message>
        <source>The option “{name}” of the view “{view}” must be {allowed}, not {value}.</source>
        <translation>视图“{view}”的选项“{name}”必须是{allowed}，不能是 {value}。</translation>
    </message>
    <message>
        <source>The view “{view}” has no option “{name}”.</source>
        <translation>视图“{view}”没有选项“{name}”。</translation>
    </message>
    <message>
        <source>{cause}, so there is no unpenalised fit to compare with.</source>
        <translation>{cause}，因此没有可供比较的无惩罚拟合。</translation>
    </message>
    <message>
        <source>{cause}, so there is no unpenalised optimum.</source>
        <translation>{cause}，因此不存在无惩罚的最优解。</translation>
    </message>
    <message>
        <source>There is nothing to export.</source>
        <translation>没有可导出的内容。</translation>
    </message>
    <message>
        <source>training RMSE {error}</source>
        <translation>训练均方根误差 {error}</translation>
    </message>
    <message>
        <source>Shift-drag to pan, double-click to reset</source>
        <translation>按住 Shift 拖动可平移，双击复位</translation>
    </message>
    <message>
        <source>Drag to pan, double-click to reset</source>
        <translation>拖动可平移，双击复位</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>row {row}, column {column}: {value}</source>
        <translation>第 {row} 行，第 {column} 列：{value}</translation>
    </message>
    <message>
        <source>The penalty is in full force from epoch {epoch}.</source>
        <translation>惩罚从第 {epoch} 轮起达到全部强度。</translation>
    </message>
    <message>
        <source>non-zeros</source>
        <translation>非零数</translation>
    </message>
    <message>
        <source>Iteration</source>
        <translation>迭代次数</translation>
    </message>
    <message>
        <source>L0 jumps at zero, where its value is the filled dot.</source>
        <translation>L0 在零点跳变，该处的取值以实心点表示。</translation>
    </message>
    <message>
        <source>The slope of the penalty term, at each value of the coefficient.</source>
        <translation>系数取各个值时惩罚项的斜率。</translation>
    </message>
    <message>
        <source>The cross-validated {metric} is greatest at α = {best}. The largest α whose score is within one standard error of the greatest is {simple}.</source>
        <translation>交叉验证 {metric} 在 α = {best} 处最大。得分与最大值相差不超过一倍标准误的最大 α 为 {simple}。</translation>
    </message>
    <message>
        <source>The cross-validation error is least at α = {best}. The largest α whose error is within one standard error of the least is {simple}.</source>
        <translation>交叉验证误差在 α = {best} 处最小。误差与最小值相差不超过一倍标准误的最大 α 为 {simple}。</translation>
    </message>
    <message>
        <source>Go to α 1se</source>
        <translation>转到 α 1se</translation>
    </message>
    <message>
        <source>earlier shuffles</source>
        <translation>之前的划分</translation>
    </message>
    <message>
        <source>best α of each shuffle</source>
        <translation>各次划分的最优 α</translation>
    </message>
    <message>
        <source>coefficient (standardised)</source>
        <translation>系数（标准化）</translation>
    </message>
    <message>
        <source>Open this view again, with options of its own</source>
        <translation>再打开一个此视图，选项各自独立</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>再开一个</translation>
    </message>
    <message>
        <source>&amp;Find a feature</source>
        <translation>查找特征(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Duplicate a view</source>
        <translation>再开一个视图(&amp;D)</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Click a model to make the controls act on it.</source>
        <translation>点击某个模型，控件即作用于它。</translation>
    </message>
    <message>
        <source>size</source>
        <translation>非零数</translation>
    </message>
    <message>
        <source>The number of non-zero coefficients</source>
        <translation>非零系数的个数</translation>
    </message>
    <message>
        <source>CV</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Remove this model</source>
        <translation>移除此模型</translation>
    </message>
    <message>
        <source>Add a &amp;model to compare</source>
        <translation>添加一个对比模型(&amp;M)</translation>
    </message>
    <message>
        <source>Choose the &amp;next model</source>
        <translation>选择下一个模型(&amp;N)</translation>
    </message>
    <message>
        <source>Remo&amp;ve the chosen model</source>
        <translation>移除所选模型(&amp;V)</translation>
    </message>
    <message>
        <source>Move the αs together, so that the models keep the same training loss.</source>
        <translation>联动各模型的 α，使它们的训练损失保持相等。</translation>
    </message>
    <message>
        <source>Each at its best α</source>
        <translation>各取最优 α</translation>
    </message>
    <message>
        <source>Find a feature</source>
        <translation>查找特征</translation>
    </message>
    <message>
        <source>No feature has “{text}” in its name.</source>
        <translation>没有名称中含“{text}”的特征。</translation>
    </message>
    <message>
        <source>+ Compare</source>
        <translation>+ 对比</translation>
    </message>
    <message>
        <source>{name} has no validation error. {cause}</source>
        <translation>{name} 没有验证误差。{cause}</translation>
    </message>
    <message>
        <source>Of the {count} models, only {name} was used.</source>
        <translation>{count} 个模型中只用到了{name}。</translation>
    </message>
    <message>
        <source>There is no room for another view. Close one first.</source>
        <translation>没有空间再放一个视图了，请先关闭一个。</translation>
    </message>
    <message>
        <source>Errors of unlike losses do not compare.</source>
        <translation>损失函数不同，误差不可相互比较。</translation>
    </message>
    <message>
        <source>Link the αs</source>
        <translation>α 联动</translation>
    </message>
    <message>
        <source>TIFF image</source>
        <translation>TIFF 图像</translation>
    </message>
    <message>
        <source>The numbers, as CSV</source>
        <translation>数值（CSV）</translation>
    </message>
    <message>
        <source>Axes of</source>
        <translation>设置哪个视图</translation>
    </message>
    <message>
        <source>Only the symbol changes: λ is the same number as α.</source>
        <translation>只改变符号：λ 与 α 的数值相同。</translation>
    </message>
    <message>
        <source>Take the limits from the screen</source>
        <translation>采用屏幕上的缩放范围</translation>
    </message>
    <message>
        <source>from, to</source>
        <translation>下限, 上限</translation>
    </message>
    <message>
        <source>α and w</source>
        <translation>α 和 w</translation>
    </message>
    <message>
        <source>λ and β</source>
        <translation>λ 和 β</translation>
    </message>
    <message>
        <source>all</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>the view’s own</source>
        <translation>视图默认</translation>
    </message>
    <message>
        <source>Limits must be {allowed}, such as 0.1, 20.</source>
        <translation>范围必须是{allowed}，例如 0.1, 20。</translation>
    </message>
    <message>
        <source>Wheel, + −</source>
        <translation>滚轮，+ −</translation>
    </message>
    <message>
        <source>Zoom a plot. On an axis, the wheel zooms just that one</source>
        <translation>缩放图形。在坐标轴上滚动则只缩放该轴</translation>
    </message>
    <message>
        <source>Shift-drag, Ctrl+arrows</source>
        <translation>Shift+拖动，Ctrl+方向键</translation>
    </message>
    <message>
        <source>Pan a plot, as a plain drag does where it moves nothing else</source>
        <translation>平移图形；若拖动没有其他用途，直接拖动也可以</translation>
    </message>
    <message>
        <source>Double click, 0</source>
        <translation>双击，0</translation>
    </message>
    <message>
        <source>Reset a plot’s zoom</source>
        <translation>复位图形的缩放</translation>
    </message>
    <message>
        <source>two finite numbers, the smaller first</source>
        <translation>两个有限的数，较小的在前</translation>
    </message>
    <message>
        <source>text of up to {most} characters</source>
        <translation>不超过 {most} 个字符的文本</translation>
    </message>
    <message>
        <source>The figure’s option “{name}” must be {allowed}, not {value}.</source>
        <translation>图形选项“{name}”必须是{allowed}，而不是 {value}。</translation>
    </message>
    <message>
        <source>x label</source>
        <translation>x 轴标签</translation>
    </message>
    <message>
        <source>x limits</source>
        <translation>x 轴范围</translation>
    </message>
    <message>
        <source>y label</source>
        <translation>y 轴标签</translation>
    </message>
    <message>
        <source>y limits</source>
        <translation>y 轴范围</translation>
    </message>
    <message>
        <source>Panel</source>
        <translation>子图</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Bare: no sentence, cursor or handles</source>
        <translation>简洁：不含说明句、游标和控制点</translation>
    </message>
    <message>
        <source>Notation</source>
        <translation>记号</translation>
    </message>
    <message>
        <source>A figure has no option “{name}”.</source>
        <translation>图形没有“{name}”这个选项。</translation>
    </message>
    <message>
        <source>There is no panel {wanted}: the view “{view}” has {count}.</source>
        <translation>没有第 {wanted} 个子图：视图“{view}”只有 {count} 个。</translation>
    </message>
    <message>
        <source>The title leaves no room for the figure. Shorten it, or enlarge the page.</source>
        <translation>标题太长，图形放不下。请缩短标题或加大页面。</translation>
    </message>
    <message>
        <source>That axis of “{view}” is logarithmic, so {name} must be above 0.</source>
        <translation>“{view}”的这条轴是对数轴，所以 {name} 必须大于 0。</translation>
    </message>
    <message>
        <source>The view “{view}” has no numbers to save.</source>
        <translation>视图“{view}”没有可保存的数值。</translation>
    </message>
    <message>
        <source>No font here has {characters}, so the figure shows empty boxes. Install one that does.</source>
        <translation>本机没有字体包含 {characters}，图中会显示为空框。请安装包含这些字符的字体。</translation>
    </message>
    <message>
        <source>The process that draws has stopped: {cause}</source>
        <translation>绘图进程已停止：{cause}</translation>
    </message>
    <message>
        <source>There is no keyword {unknown}. The keywords are {known}.</source>
        <translation>没有关键字 {unknown}。可用的关键字有：{known}。</translation>
    </message>
    <message>
        <source>{name} must be True or False, not {value}.</source>
        <translation>{name} 必须是 True 或 False，而不是 {value}。</translation>
    </message>
    <message>
        <source>Name at least one view.</source>
        <translation>请至少指定一个视图。</translation>
    </message>
    <message>
        <source>No alpha was given, so α is {alpha}.</source>
        <translation>未给出 alpha，因此 α 取 {alpha}。</translation>
    </message>
    <message>
        <source>Give the name of a file to write, not {value}.</source>
        <translation>请给出要写入的文件名，而不是 {value}。</translation>
    </message>
    <message>
        <source>Arrays</source>
        <translation>数组</translation>
    </message>
    <message>
        <source>Reading options apply to files and DataFrames, not to arrays.</source>
        <translation>读取选项适用于文件和 DataFrame，不适用于数组。</translation>
    </message>
    <message>
        <source>Give arrays as a pair, (X, y).</source>
        <translation>请把数组成对给出：(X, y)。</translation>
    </message>
    <message>
        <source>Of the reading options, a DataFrame takes categorical, numeric and decimal.</source>
        <translation>DataFrame 只接受 categorical、numeric 和 decimal 这几个读取选项。</translation>
    </message>
    <message>
        <source>The DataFrame is empty.</source>
        <translation>DataFrame 是空的。</translation>
    </message>
    <message>
        <source>The source must be a file’s path, a DataFrame or “sample:NAME”, not a {kind}.</source>
        <translation>数据来源必须是文件路径、DataFrame 或“sample:NAME”，而不是 {kind}。</translation>
    </message>
    <message>
        <source>The sample “{name}” has no setting {unknown}. Its settings are {known}.</source>
        <translation>示例“{name}”没有设置项 {unknown}。它的设置项有：{known}。</translation>
    </message>
    <message>
        <source>A setting of the sample “{name}” is wrong: {cause}</source>
        <translation>示例“{name}”的设置有误：{cause}</translation>
    </message>
    <message>
        <source>The sample “{name}” is real data, and has no settings.</source>
        <translation>示例“{name}”是真实数据，没有设置项。</translation>
    </message>
    <message>
        <source>rank by size</source>
        <translation>按大小排名</translation>
    </message>
    <message>
        <source>{zeros:,} of {total:,} exactly zero</source>
        <translation>{total:,} 个中有 {zeros:,} 个恰好为零</translation>
    </message>
    <message>
        <source>No penalised one is zero.</source>
        <translation>受惩罚的系数都不为零。</translation>
    </message>
    <message>
        <source>Exactly zero: {zeros:,} of the {total:,} penalised coefficients.</source>
        <translation>{total:,} 个受惩罚的系数中有 {zeros:,} 个恰好为零。</translation>
    </message>
    <message>
        <source>The model uses {used:,} of {total:,} groups.</source>
        <translation>模型使用了 {total:,} 组中的 {used:,} 组。</translation>
    </message>
    <message>
        <source>{model}: {remark}.</source>
        <translation>{model}：{remark}。</translation>
    </message>
    <message>
        <source>no penalty</source>
        <translation>无惩罚</translation>
    </message>
    <message>
        <source>By size</source>
        <translation>按大小排序</translation>
    </message>
    <message>
        <source>Hide zeros</source>
        <translation>隐藏零值</translation>
    </message>
    <message>
        <source>penalised</source>
        <translation>有惩罚</translation>
    </message>
    <message>
        <source>some are off the scale</source>
        <translation>部分超出坐标范围</translation>
    </message>
    <message>
        <source>off the scale</source>
        <translation>超出坐标范围</translation>
    </message>
    <message>
        <source>zeros not shown: {count:,}</source>
        <translation>未显示的零值：{count:,} 个</translation>
    </message>
    <message>
        <source>{row}, of weight {weight}</source>
        <translation>{row}，权重 {weight}</translation>
    </message>
    <message>
        <source>{name} (area shows weight)</source>
        <translation>{name}（面积表示权重）</translation>
    </message>
    <message>
        <source>{target} (at offset 0)</source>
        <translation>{target}（偏移量为 0 时）</translation>
    </message>
    <message>
        <source>With no penalty, an optimum gives an exact zero only if it lies on an axis.</source>
        <translation>没有惩罚时，只有落在坐标轴上的最优点才给出恰好为零的系数。</translation>
    </message>
    <message>
        <source>shrinkage</source>
        <translation>收缩</translation>
    </message>
    <message>
        <source>{model} keeps both, at {x} and {y}.</source>
        <translation>{model}的两个系数都不为零，分别为 {x} 和 {y}。</translation>
    </message>
    <message>
        <source>The unpenalised optimum is far outside, at ({x}, {y}).</source>
        <translation>无惩罚最优点远在图外，位于 ({x}, {y})。</translation>
    </message>
    <message>
        <source>{model} sets both to exactly zero.</source>
        <translation>{model}使两者都恰好为零。</translation>
    </message>
    <message>
        <source>Early stopping is like a ridge penalty that treats all columns alike.</source>
        <translation>早停类似于对各列一视同仁的岭惩罚。</translation>
    </message>
    <message>
        <source>Remove the penalty factors</source>
        <translation>去掉惩罚因子</translation>
    </message>
    <message>
        <source>The penalty is not convex, so the steps may settle in another minimum.</source>
        <translation>惩罚不是凸的，所以迭代可能停在另一个极小点。</translation>
    </message>
    <message>
        <source>this step</source>
        <translation>当前步</translation>
    </message>
    <message>
        <source>H is that of the penalised columns, each scaled by its factor, with the rest refitted.</source>
        <translation>H 只含受惩罚的列，各列按惩罚因子缩放，其余的列随之重新拟合。</translation>
    </message>
    <message>
        <source>unpenalised (some off the scale)</source>
        <translation>无惩罚（部分超出坐标范围）</translation>
    </message>
    <message>
        <source>Only the rows within δ of the fit give the loss any curvature.</source>
        <translation>只有残差在 δ 以内的行才给损失带来曲率。</translation>
    </message>
    <message>
        <source>No column is penalised, so ridge shrinks nothing.</source>
        <translation>没有任何列受惩罚，因此岭回归不会产生收缩。</translation>
    </message>
    <message>
        <source>Penalise every column</source>
        <translation>惩罚所有的列</translation>
    </message>
    <message>
        <source>This is what ridge would do at the training loss of {model}.</source>
        <translation>这是训练损失与{model}相同时岭回归的效果。</translation>
    </message>
    <message>
        <source>eigenvalue</source>
        <translation>特征值</translation>
    </message>
    <message>
        <source>training log-loss {error}</source>
        <translation>训练对数损失 {error}</translation>
    </message>
    <message>
        <source>The model is drawn at the offset 0.</source>
        <translation>图中是偏移量为 0 时的模型。</translation>
    </message>
    <message>
        <source>Beside squared loss</source>
        <translation>与平方损失对比</translation>
    </message>
    <message>
        <source>squared loss</source>
        <translation>平方损失</translation>
    </message>
    <message>
        <source>The two entries are one group.</source>
        <translation>这两个分量是一组。</translation>
    </message>
    <message>
        <source>smaller ball</source>
        <translation>较小的球</translation>
    </message>
    <message>
        <source>Its shape is that at α = {alpha}.</source>
        <translation>图中是 α = {alpha} 时的形状。</translation>
    </message>
    <message>
        <source>A first fit is taken to have found ({values}).</source>
        <translation>假设初始估计为 ({values})。</translation>
    </message>
    <message>
        <source>This penalty is infinitely steep at zero, so gradient steps cannot train a network under it.</source>
        <translation>这种惩罚在零点处无限陡峭，因此无法用梯度下降训练网络。</translation>
    </message>
    <message>
        <source>Use the lasso</source>
        <translation>使用 Lasso</translation>
    </message>
    <message>
        <source>The weights out of each unit are a group.</source>
        <translation>每个单元的输出权重构成一组。</translation>
    </message>
    <message>
        <source>Penalty factors belong to columns, so they do not act here.</source>
        <translation>惩罚因子是针对列的，在这里不起作用。</translation>
    </message>
    <message>
        <source>non-zero weights</source>
        <translation>非零权重</translation>
    </message>
    <message>
        <source>true value</source>
        <translation>真值</translation>
    </message>
    <message>
        <source>{used:,} of {total:,} features</source>
        <translation>{total:,} 个特征中的 {used:,} 个</translation>
    </message>
    <message>
        <source>{count} degrees of freedom</source>
        <translation>自由度为 {count}</translation>
    </message>
    <message>
        <source>{used:,} of {total:,} groups</source>
        <translation>{total:,} 组中的 {used:,} 组</translation>
    </message>
    <message>
        <source>At α = {alpha} the model uses {share}.</source>
        <translation>α = {alpha} 时，模型使用了 {share}。</translation>
    </message>
    <message>
        <source>That counts the {count:,} with no penalty.</source>
        <translation>其中包括 {count:,} 个不受惩罚的列。</translation>
    </message>
    <message>
        <source>the norm’s ratio</source>
        <translation>范数之比</translation>
    </message>
    <message>
        <source>training R²</source>
        <translation>训练 R²</translation>
    </message>
    <message>
        <source>share of the deviance explained</source>
        <translation>已解释偏差的比例</translation>
    </message>
    <message>
        <source>Improper prior: flat</source>
        <translation>非正常先验：平坦</translation>
    </message>
    <message>
        <source>Prior, given the other coefficients</source>
        <translation>给定其他系数时的先验</translation>
    </message>
    <message>
        <source>Prior ∝ exp(−nαΩ/σ²)</source>
        <translation>先验 ∝ exp(−nαΩ/σ²)</translation>
    </message>
    <message>
        <source>The prior never falls to zero, so it is improper: its area is infinite.</source>
        <translation>先验不会降到零，所以是非正常先验：它的面积无穷大。</translation>
    </message>
    <message>
        <source>Improper prior: flat past ±{size}</source>
        <translation>非正常先验：在 ±{size} 之外平坦</translation>
    </message>
    <message>
        <source>likelihood</source>
        <translation>似然</translation>
    </message>
    <message>
        <source>posterior</source>
        <translation>后验</translation>
    </message>
    <message>
        <source>Prior only</source>
        <translation>只看先验</translation>
    </message>
    <message>
        <source>How often the true set is found</source>
        <translation>找到真实特征集的频率</translation>
    </message>
    <message>
        <source>least error</source>
        <translation>最小误差</translation>
    </message>
    <message>
        <source>The true set is found in {now:.0%} at this α, and in {ever:.0%} at some α on the axis.</source>
        <translation>在当前的 α 下，{now:.0%} 的样本找到了真实特征集；{ever:.0%} 的样本在轴上某个 α 处找到。</translation>
    </message>
    <message>
        <source>{model}: the true set in {now:.0%} now, and in {ever:.0%} at some α.</source>
        <translation>{model}：当前 {now:.0%} 找到真实特征集，{ever:.0%} 在某个 α 处找到。</translation>
    </message>
    <message>
        <source>{model}: least error {error}, near α = {alpha}.</source>
        <translation>{model}：最小误差 {error}，在 α = {alpha} 附近。</translation>
    </message>
    <message>
        <source>The true set</source>
        <translation>真实特征集</translation>
    </message>
    <message>
        <source>At p = {p} the slope fades to nothing at zero, so no weight is set to zero.</source>
        <translation>p = {p} 时，斜率在零处消失，所以没有权重会变为零。</translation>
    </message>
    <message>
        <source>At α = 0 nothing is shrunk.</source>
        <translation>α = 0 时没有收缩。</translation>
    </message>
    <message>
        <source>{name} is not penalised, so it is not shrunk.</source>
        <translation>{name} 不受惩罚，所以不收缩。</translation>
    </message>
    <message>
        <source>The unpenalised size reweights the slope, so large ones move least. It stays convex.</source>
        <translation>斜率按无惩罚系数的大小重新加权，所以大的系数移动最少。惩罚仍是凸的。</translation>
    </message>
    <message>
        <source>With the other coefficients at zero, this penalty is the lasso: soft thresholding.</source>
        <translation>其他系数为零时，这个惩罚就是 Lasso：软阈值。</translation>
    </message>
    <message>
        <source>At p = {p} the slope fades as the weight grows: small ones jump to zero, large ones move least.</source>
        <translation>p = {p} 时，权重越大斜率越小：小的权重跳到零，大的移动最少。</translation>
    </message>
    <message>
        <source>penalty, αΩ(w)</source>
        <translation>惩罚 αΩ(w)</translation>
    </message>
    <message>
        <source>slope, αΩ′(w)</source>
        <translation>斜率 αΩ′(w)</translation>
    </message>
    <message>
        <source>{model}: {sentence}</source>
        <translation>{model}：{sentence}</translation>
    </message>
    <message>
        <source>Errors under different losses do not compare.</source>
        <translation>不同损失下的误差不能相互比较。</translation>
    </message>
    <message>
        <source>{model}: least error {error} ± {se}, at α = {alpha}.</source>
        <translation>{model}：最小误差 {error} ± {se}，在 α = {alpha} 处。</translation>
    </message>
    <message>
        <source>each penalty’s own norm</source>
        <translation>各惩罚自身的范数</translation>
    </message>
    <message>
        <source>share of the unpenalised norm</source>
        <translation>与无惩罚解的范数之比</translation>
    </message>
    <message>
        <source>Bias² + variance</source>
        <translation>偏差² + 方差</translation>
    </message>
    <message>
        <source>Improper prior: flat (not penalised)</source>
        <translation>非正常先验：平坦（不受惩罚）</translation>
    </message>
    <message>
        <source>Improper prior: flat, with a spike</source>
        <translation>非正常先验：平坦，带一个尖峰</translation>
    </message>
    <message>
        <source>Gaussian prior, s.d. {scale}</source>
        <translation>高斯先验，标准差 {scale}</translation>
    </message>
    <message>
        <source>Both columns are constant, so the loss has no axes.</source>
        <translation>两列都是常数，所以损失的等高线没有主轴。</translation>
    </message>
    <message>
        <source>{count:,} of {total:,} rows cannot be encoded.</source>
        <translation>{total:,} 行中有 {count:,} 行无法编码。</translation>
    </message>
    <message>
        <source>Only a Dataset that load made can encode new rows.</source>
        <translation>只有 load 生成的 Dataset 才能为新的行编码。</translation>
    </message>
    <message>
        <source>folds</source>
        <translation>折</translation>
    </message>
    <message>
        <source>[{remedy}: {option}]</source>
        <translation>[{remedy}：{option}]</translation>
    </message>
    <message>
        <source>write COLUMN=LEVEL, not “{given}”</source>
        <translation>请写成 列名=水平，而不是“{given}”</translation>
    </message>
    <message>
        <source>The target “{name}” cannot both be logged and have a class that counts as 1.</source>
        <translation>目标“{name}”不能既取对数，又指定记为 1 的类别。</translation>
    </message>
    <message>
        <source>Categories became 0/1 columns, each measured against its baseline: {names}.</source>
        <translation>类别已转为 0/1 列，各以其基准水平为参照：{names}。</translation>
    </message>
    <message>
        <source>Categories became 0/1 columns, each measured against its first level: {names}.</source>
        <translation>类别已转为 0/1 列，各以其第一个水平为参照：{names}。</translation>
    </message>
    <message>
        <source>“{name}” has no logarithm in row {line}, where it is {cell}.</source>
        <translation>“{name}”在第 {line} 行为 {cell}，无法取对数。</translation>
    </message>
    <message>
        <source>“{name}” holds numbers, so it has no baseline.</source>
        <translation>“{name}”是数值列，没有基准水平。</translation>
    </message>
    <message>
        <source>It is 0 or less in {count:,} rows.</source>
        <translation>共有 {count:,} 行小于或等于 0。</translation>
    </message>
    <message>
        <source>Only held-out rows have these levels, so they are scored as the baseline: {names}.</source>
        <translation>这些水平只出现在留出的行中，因此按基准水平计分：{names}。</translation>
    </message>
    <message>
        <source>“{name}” does not hold numbers, so it has no logarithm.</source>
        <translation>“{name}”不是数值列，无法取对数。</translation>
    </message>
    <message>
        <source>“{name}” has “{cell}”, which is not a number.</source>
        <translation>“{name}”的值“{cell}”不是数字。</translation>
    </message>
    <message>
        <source>“{name}” is missing, and the training rows gave no way to fill it.</source>
        <translation>“{name}”缺失，而训练行没有给出填补的办法。</translation>
    </message>
    <message>
        <source>“{title}” lacks columns that the model needs: {absent}. Its columns are {names}.</source>
        <translation>“{title}”缺少模型需要的列：{absent}。它的列有 {names}。</translation>
    </message>
    <message>
        <source>“{name}” has the level “{level}”, which no training row has.</source>
        <translation>“{name}”的水平“{level}”未在训练行中出现。</translation>
    </message>
    <message>
        <source>“{name}” is {cell}, which has no logarithm.</source>
        <translation>“{name}”为 {cell}，无法取对数。</translation>
    </message>
    <message>
        <source>Row {rows}: {cause}</source>
        <translation>第 {rows} 行：{cause}</translation>
    </message>
    <message>
        <source>Rows with other such faults: {count:,}.</source>
        <translation>另有 {count:,} 行存在类似问题。</translation>
    </message>
    <message>
        <source>“{name}” has no level “{level}” in the training rows. Its levels are {levels}.</source>
        <translation>训练行中“{name}”没有水平“{level}”。它的水平有 {levels}。</translation>
    </message>
    <message>
        <source>{codes} counted as missing in {names}.</source>
        <translation>{names} 中的 {codes} 已记为缺失。</translation>
    </message>
    <message>
        <source>No cell holds {codes}.</source>
        <translation>没有单元格的内容是 {codes}。</translation>
    </message>
    <message>
        <source>Gaps became a level of their own, “{level}”, in {names}.</source>
        <translation>{names} 中的缺失值已单独成为一个水平“{level}”。</translation>
    </message>
    <message>
        <source>Gaps were filled with the training rows’ median: {fills}.</source>
        <translation>缺失值已用训练行的中位数填补：{fills}。</translation>
    </message>
    <message>
        <source>Fill the gaps</source>
        <translation>填补缺失值</translation>
    </message>
    <message>
        <source>Leave out {name}</source>
        <translation>不使用 {name}</translation>
    </message>
    <message>
        <source>Leave out these {count:,}</source>
        <translation>不使用这 {count:,} 列</translation>
    </message>
    <message>
        <source>Count such cells as missing</source>
        <translation>将这类单元格记为缺失</translation>
    </message>
    <message>
        <source>“{name}” can be only one of the target, the row weights, the offset and the folds.</source>
        <translation>“{name}”只能充当目标、行权重、偏移量和折之一。</translation>
    </message>
    <message>
        <source>missing must be “drop” or “fill”, not “{value}”.</source>
        <translation>missing 必须是“drop”或“fill”，而不是“{value}”。</translation>
    </message>
    <message>
        <source>baseline must map each column to a level, not be “{value}”.</source>
        <translation>baseline 必须是从列到水平的映射，而不是“{value}”。</translation>
    </message>
    <message>
        <source>{code} stands {count:,} times in {names}, far from the other values. It may mean “missing”.</source>
        <translation>{code} 在 {names} 中出现了 {count:,} 次，且远离其他值。它可能表示“缺失”。</translation>
    </message>
    <message>
        <source>“{name}” has {levels:,} levels in {cells:,} cells, so it may only label the rows.</source>
        <translation>“{name}”的 {cells:,} 个单元格中有 {levels:,} 个水平，它可能只是行的标签。</translation>
    </message>
    <message>
        <source>{names} looks like a row counter or an ID, but is used as a feature.</source>
        <translation>{names} 像是行号或编号，却被用作特征。</translation>
    </message>
    <message>
        <source>{names} look like row counters or IDs, but are used as features.</source>
        <translation>{names} 像是行号或编号，却都被用作特征。</translation>
    </message>
    <message>
        <source>Count {code} as missing</source>
        <translation>将 {code} 记为缺失</translation>
    </message>
    <message>
        <source>The target “{name}” holds only {levels}, and is fitted as a quantity. If these are codes for classes, choose one to set against the rest.</source>
        <translation>目标“{name}”只有 {levels} 这几个值，现按数量拟合。如果它们是类别代码，请选一个与其余类别对比。</translation>
    </message>
    <message>
        <source>The target “{name}” is text with {count:,} levels: {levels}. Choose one to set against the rest, or a target that holds numbers or just two classes.</source>
        <translation>目标“{name}”是有 {count:,} 个水平的文本：{levels}。请选一个与其余水平对比，或改选数值型或只有两个类别的目标。</translation>
    </message>
    <message>
        <source>The target “{name}” has two values. As classes, “{first}” counts as 0 and “{second}” as 1.</source>
        <translation>目标“{name}”有两个取值。作为类别时，“{first}”记为 0，“{second}”记为 1。</translation>
    </message>
    <message>
        <source>The target “{name}” has no level “{level}” in the rows used. Its levels are {levels}.</source>
        <translation>在所用的行中，目标“{name}”没有水平“{level}”。它的水平有 {levels}。</translation>
    </message>
    <message>
        <source>In the target “{name}”, “{level}” counts as 1 and the other {count:,} levels as 0.</source>
        <translation>目标“{name}”中，“{level}”记为 1，其余 {count:,} 个水平记为 0。</translation>
    </message>
    <message>
        <source>Count {level} as 1</source>
        <translation>将 {level} 记为 1</translation>
    </message>
    <message>
        <source>not {level}</source>
        <translation>非 {level}</translation>
    </message>
    <message>
        <source>Read as categories</source>
        <translation>按类别读取</translation>
    </message>
    <message>
        <source>The products of its numbers are too large to hold.</source>
        <translation>该行数值的乘积太大，无法表示。</translation>
    </message>
    <message>
        <source>Open the table to predict for</source>
        <translation>打开要预测的表格</translation>
    </message>
    <message>
        <source>Save the predictions</source>
        <translation>保存预测值</translation>
    </message>
    <message>
        <source>&amp;Predict for another table…</source>
        <translation>对另一张表格做预测(&amp;P)…</translation>
    </message>
    <message>
        <source>The cross-validated score</source>
        <translation>交叉验证得分</translation>
    </message>
    <message>
        <source>The score on the held-out rows</source>
        <translation>留出行上的得分</translation>
    </message>
    <message>
        <source>Give each model the α with the best cross-validated score.</source>
        <translation>为每个模型选取交叉验证得分最好的 α。</translation>
    </message>
    <message>
        <source>cross-validated</source>
        <translation>交叉验证</translation>
    </message>
    <message>
        <source>Scores</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>Predicting</source>
        <translation>正在预测</translation>
    </message>
    <message>
        <source>selected: {used:,} of {total:,}</source>
        <translation>入选：{total:,} 个中的 {used:,} 个</translation>
    </message>
    <message>
        <source>scores</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>odds ratio</source>
        <translation>优势比</translation>
    </message>
    <message>
        <source>rate ratio</source>
        <translation>率比</translation>
    </message>
    <message>
        <source>RMSE</source>
        <translation>均方根误差</translation>
    </message>
    <message>
        <source>error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>Its prediction is too large to hold.</source>
        <translation>它的预测值太大，无法表示。</translation>
    </message>
    <message>
        <source>No prediction for {count:,} of the {total:,} rows of “{title}”.</source>
        <translation>“{title}”的 {total:,} 行中，有 {count:,} 行没有预测值。</translation>
    </message>
    <message>
        <source>Predictions saved in “{name}”: {count:,}.</source>
        <translation>已将 {count:,} 个预测值保存到“{name}”。</translation>
    </message>
    <message>
        <source>Each prediction is the probability that “{target}” is “{level}”.</source>
        <translation>每个预测值都是“{target}”为“{level}”的概率。</translation>
    </message>
    <message>
        <source>Each prediction is turned back with exp: a typical “{target}”, less than its mean.</source>
        <translation>每个预测值都已用 exp 还原：它是“{target}”的典型值，小于其均值。</translation>
    </message>
    <message>
        <source>In “{title}”: {notice}</source>
        <translation>在“{title}”中：{notice}</translation>
    </message>
    <message>
        <source>The field “metric” must be {allowed}.</source>
        <translation>字段“metric”必须是{allowed}。</translation>
    </message>
    <message>
        <source>{model}: greatest {metric} {error} ± {se}, at α = {alpha}.</source>
        <translation>{model}：{metric} 最大为 {error} ± {se}，此时 α = {alpha}。</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>the loss’s own</source>
        <translation>损失本身</translation>
    </message>
    <message>
        <source>How often does L1 succeed?</source>
        <translation>L1 的成功率有多高？</translation>
    </message>
    <message>
        <source>Phase transition</source>
        <translation>相变</translation>
    </message>
    <message>
        <source>With n = {unknowns} unknowns, L1 recovered {below:.0%} of the vectors below the boundary, and {above:.0%} of those above it.</source>
        <translation>未知数 n = {unknowns} 时，L1 恢复了边界下方 {below:.0%} 的向量，边界上方只有 {above:.0%}。</translation>
    </message>
    <message>
        <source>measurements per unknown, m/n</source>
        <translation>测量数与未知数之比 m/n</translation>
    </message>
    <message>
        <source>non-zeros per measurement, k/m</source>
        <translation>非零元数与测量数之比 k/m</translation>
    </message>
    <message>
        <source>always</source>
        <translation>总是成功</translation>
    </message>
    <message>
        <source>half the time</source>
        <translation>一半成功</translation>
    </message>
    <message>
        <source>never</source>
        <translation>从不成功</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验次数</translation>
    </message>
    <message>
        <source>m = {m}, k = {k}: {count} of {trials} recovered</source>
        <translation>m = {m}，k = {k}：{trials} 次中成功 {count} 次</translation>
    </message>
    <message>
        <source>Click a cell to see one of its trials</source>
        <translation>点击格子，查看其中一次试验</translation>
    </message>
    <message>
        <source>recovered</source>
        <translation>能恢复</translation>
    </message>
    <message>
        <source>not recovered</source>
        <translation>不能恢复</translation>
    </message>
    <message>
        <source>Donoho–Tanner boundary</source>
        <translation>Donoho–Tanner 边界</translation>
    </message>
    <message>
        <source>This is step {step} of the search for the one with the least total variation.</source>
        <translation>正在寻找其中全变分最小的一幅，这是第 {step} 步。</translation>
    </message>
    <message>
        <source>Compressed sensing</source>
        <translation>压缩感知</translation>
    </message>
    <message>
        <source>The one with the least total variation is the phantom itself.</source>
        <translation>其中全变分最小的一幅正是体模本身。</translation>
    </message>
    <message>
        <source>Some have less total variation than the phantom, so it takes more lines.</source>
        <translation>其中有些的全变分比体模还小，所以需要更多采样线。</translation>
    </message>
    <message>
        <source>{lines} lines hold {share} of the Fourier coefficients, and many pictures fit them.</source>
        <translation>{lines} 条采样线只含 {share} 的傅里叶系数，与之相符的图像有很多。</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>采样线数</translation>
    </message>
    <message>
        <source>Phantom</source>
        <translation>体模</translation>
    </message>
    <message>
        <source>▶ Replay slowly</source>
        <translation>▶ 慢速重放</translation>
    </message>
    <message>
        <source>{lines} Fourier lines</source>
        <translation>{lines} 条傅里叶采样线</translation>
    </message>
    <message>
        <source>So far, {done} of {total} folds are scored.</source>
        <translation>目前已完成 {total} 折中的 {done} 折。</translation>
    </message>
    <message>
        <source>With samples missing, early stopping takes at most {most:,} steps. Raise α to {alpha:g}.</source>
        <translation>有采样点缺失时，早停最多运行 {most:,} 步。请把 α 提高到 {alpha:g}。</translation>
    </message>
    <message>
        <source>The values of {name} are too large or too small to work with. Rescale them.</source>
        <translation>{name} 的数值过大或过小，无法计算。请先缩放。</translation>
    </message>
    <message>
        <source>The mask must be boolean, true where a sample is known, but it holds {kind}.</source>
        <translation>掩码必须是布尔值（已知的采样点为真），但其类型为 {kind}。</translation>
    </message>
    <message>
        <source>The mask must have the data’s shape, {shape}, but it has {other}.</source>
        <translation>掩码的形状必须与数据相同，即 {shape}，但实际为 {other}。</translation>
    </message>
    <message>
        <source>The kernel must have as many axes as the data, {shape}, but its shape is {other}.</source>
        <translation>卷积核的维数必须与数据 {shape} 相同，但其形状为 {other}。</translation>
    </message>
    <message>
        <source>The data must be a signal (1-D) or a grey picture (2-D), but their shape is {shape}.</source>
        <translation>数据必须是信号（一维）或灰度图像（二维），但其形状为 {shape}。</translation>
    </message>
    <message>
        <source>The mask is empty: no sample is left to restore from.</source>
        <translation>掩码为空：没有可用于复原的采样点。</translation>
    </message>
    <message>
        <source>The kernel’s sides must be odd, not even, but its shape is {other}.</source>
        <translation>卷积核的边长必须是奇数而非偶数，但其形状为 {other}。</translation>
    </message>
    <message>
        <source>The kernel, of shape {other}, is larger than the data, of shape {shape}.</source>
        <translation>卷积核（形状 {other}）比数据（形状 {shape}）还大。</translation>
    </message>
    <message>
        <source>The kernel is all zeros, so the data say nothing.</source>
        <translation>卷积核全为零，数据不含任何信息。</translation>
    </message>
    <message>
        <source>The kernel is lopsided: it must be symmetric along each axis.</source>
        <translation>卷积核不对称：它必须沿每个轴对称。</translation>
    </message>
    <message>
        <source>Smoothness</source>
        <translation>平滑惩罚</translation>
    </message>
    <message>
        <source>Total variation</source>
        <translation>全变分</translation>
    </message>
    <message>
        <source>Truncation</source>
        <translation>截断</translation>
    </message>
    <message>
        <source>Early stopping</source>
        <translation>早停</translation>
    </message>
    <message>
        <source>There is no penalty called {name} for a signal or a picture. The penalties are: {known}.</source>
        <translation>信号或图像没有名为 {name} 的惩罚项。可用的惩罚项有：{known}。</translation>
    </message>
    <message>
        <source>step {step}</source>
        <translation>第 {step} 步</translation>
    </message>
    <message>
        <source>Gaussian</source>
        <translation>高斯</translation>
    </message>
    <message>
        <source>box</source>
        <translation>方框</translation>
    </message>
    <message>
        <source>sideways motion</source>
        <translation>横向运动</translation>
    </message>
    <message>
        <source>The blur spans {span} samples, and is larger than the data. Make it narrower.</source>
        <translation>模糊核跨越 {span} 个采样点，比数据还大。请减小其宽度。</translation>
    </message>
    <message>
        <source>“{name}” is too small: it needs at least {least} samples along each side.</source>
        <translation>“{name}”太小：每条边至少需要 {least} 个采样点。</translation>
    </message>
    <message>
        <source>“{name}” cannot be a signal, since it does not hold numbers alone.</source>
        <translation>“{name}”不全是数字，不能作为信号。</translation>
    </message>
    <message>
        <source>It is damaged, or is not a PNG or JPEG picture.</source>
        <translation>文件已损坏，或不是 PNG、JPEG 图像。</translation>
    </message>
    <message>
        <source>“{name}” is too long for a signal: the limit is {most:,} samples.</source>
        <translation>“{name}”作为信号太长：上限为 {most:,} 个采样点。</translation>
    </message>
    <message>
        <source>Photograph: camera</source>
        <translation>照片：摄影师</translation>
    </message>
    <message>
        <source>Picture: head phantom</source>
        <translation>图像：头部体模</translation>
    </message>
    <message>
        <source>Signal: steps and a ramp</source>
        <translation>信号：阶梯与斜坡</translation>
    </message>
    <message>
        <source>Signal: spikes</source>
        <translation>信号：尖峰</translation>
    </message>
    <message>
        <source>By Lav Varshney (CC0), from scikit-image.</source>
        <translation>Lav Varshney 摄（CC0），取自 scikit-image。</translation>
    </message>
    <message>
        <source>The picture was made grey.</source>
        <translation>图像已转为灰度。</translation>
    </message>
    <message>
        <source>Cannot open the picture “{file}”: {cause}</source>
        <translation>无法打开图像“{file}”：{cause}</translation>
    </message>
    <message>
        <source>“{name}” has no values, or they are too large or too small to work with.</source>
        <translation>“{name}”没有数值，或数值过大、过小而无法计算。</translation>
    </message>
    <message>
        <source>It is too large: the limit is {most:,} pixels.</source>
        <translation>图像太大：上限为 {most:,} 像素。</translation>
    </message>
    <message>
        <source>Shepp and Logan’s, from its ten ellipses.</source>
        <translation>Shepp–Logan 体模，由十个椭圆生成。</translation>
    </message>
    <message>
        <source>Missing cells, to be filled in: {count:,}.</source>
        <translation>待填补的缺失单元格：{count:,} 个。</translation>
    </message>
    <message>
        <source>It is damaged ({detail}).</source>
        <translation>文件已损坏（{detail}）。</translation>
    </message>
    <message>
        <source>The picture was scaled down to {width} × {height} pixels.</source>
        <translation>图像已缩小到 {width} × {height} 像素。</translation>
    </message>
    <message>
        <source>For a signal or a picture, α is a number, min or gcv, not {rule}.</source>
        <translation>对信号或图像，α 只能是数字、min 或 gcv，不能是 {rule}。</translation>
    </message>
    <message>
        <source>GCV cannot choose an α for these data.</source>
        <translation>GCV 无法为这些数据选出 α。</translation>
    </message>
    <message>
        <source>The field “erased” must hold a bit for each sample.</source>
        <translation>字段“erased”必须为每个采样点保存一位。</translation>
    </message>
    <message>
        <source>This needs a table, but the scene is about a signal or a picture.</source>
        <translation>此项需要表格，但当前场景是信号或图像。</translation>
    </message>
    <message>
        <source>This needs a signal or a picture, but the scene is about a table.</source>
        <translation>此项需要信号或图像，但当前场景是表格。</translation>
    </message>
    <message>
        <source>Use as fol&amp;ds</source>
        <translation>用作折(&amp;D)</translation>
    </message>
    <message>
        <source>Use only these</source>
        <translation>只使用这些列</translation>
    </message>
    <message>
        <source>As in the table</source>
        <translation>按表中顺序</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>By gaps</source>
        <translation>按缺失比例</translation>
    </message>
    <message>
        <source>Take its &amp;logarithm</source>
        <translation>取对数(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Baseline</source>
        <translation>基准水平(&amp;B)</translation>
    </message>
    <message>
        <source>Use these {count:,}</source>
        <translation>使用这 {count:,} 列</translation>
    </message>
    <message>
        <source>{share}% gaps</source>
        <translation>缺失 {share}%</translation>
    </message>
    <message>
        <source>Take the target’s logarithm</source>
        <translation>对目标取对数</translation>
    </message>
    <message>
        <source>Counts as 1</source>
        <translation>记为 1</translation>
    </message>
    <message>
        <source>With the median, or a level of their own, instead of dropping their rows</source>
        <translation>用中位数填补或单独作为一个水平，而不是删去所在的行</translation>
    </message>
    <message>
        <source>Missing codes</source>
        <translation>缺失值代码</translation>
    </message>
    <message>
        <source>such as -99</source>
        <translation>例如 -99</translation>
    </message>
    <message>
        <source>Codes or words that mean “missing”, with semicolons between them</source>
        <translation>表示“缺失”的代码或文字，用分号隔开</translation>
    </message>
    <message>
        <source>Logarithm</source>
        <translation>取对数</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基准水平</translation>
    </message>
    <message>
        <source>The text was read as {encoding}, which is a guess, and gives “{word}”. If that looks wrong, set another encoding.</source>
        <translation>文本按 {encoding} 读取，这只是猜测，读出了“{word}”。如果看起来不对，请另设编码。</translation>
    </message>
    <message>
        <source>The text was read as {encoding}.</source>
        <translation>文本按 {encoding} 读取。</translation>
    </message>
    <message>
        <source>Read as {encoding}</source>
        <translation>按 {encoding} 读取</translation>
    </message>
    <message>
        <source>This elastic net acts almost as ridge: “{target}” has the standard deviation {spread}, and on weights so large the L2 part outweighs the L1 part.</source>
        <translation>这个弹性网几乎等同于岭回归：“{target}”的标准差为 {spread}，权重这么大时 L2 部分远超 L1 部分。</translation>
    </message>
    <message>
        <source>The best α, {alpha}, is the smallest that was tried. Less penalty may do better still.</source>
        <translation>最佳 α（{alpha}）是所试范围中最小的。惩罚更小也许更好。</translation>
    </message>
    <message>
        <source>The best α, {alpha}, is the largest that was tried: no penalised feature seems to help.</source>
        <translation>最佳 α（{alpha}）是所试范围中最大的：受惩罚的特征似乎都没有帮助。</translation>
    </message>
    <message>
        <source>Try ridge</source>
        <translation>试试岭回归</translation>
    </message>
    <message>
        <source>Try α = {alpha}</source>
        <translation>试试 α = {alpha}</translation>
    </message>
    <message>
        <source>Set r to {share}</source>
        <translation>将 r 设为 {share}</translation>
    </message>
    <message>
        <source>{name}: {words}</source>
        <translation>{name}：{words}</translation>
    </message>
    <message>
        <source>Leave it as it is</source>
        <translation>保持不变</translation>
    </message>
    <message>
        <source>On the command line: {flag}</source>
        <translation>命令行中：{flag}</translation>
    </message>
    <message>
        <source>Right-click for its logarithm, baseline, penalty factor or another role.</source>
        <translation>右键可取对数，或设置基准水平、惩罚因子及其他角色。</translation>
    </message>
    <message>
        <source>&amp;Sort the list</source>
        <translation>列表排序(&amp;S)</translation>
    </message>
    <message>
        <source>Show a table</source>
        <translation>显示表格</translation>
    </message>
    <message>
        <source>Show a picture</source>
        <translation>显示图像</translation>
    </message>
    <message>
        <source>Open a table, a picture or a scene</source>
        <translation>打开表格、图像或场景</translation>
    </message>
    <message>
        <source>Tables, pictures and scenes</source>
        <translation>表格、图像和场景</translation>
    </message>
    <message>
        <source>&amp;Open a table, a picture or a scene…</source>
        <translation>打开表格、图像或场景(&amp;O)…</translation>
    </message>
    <message>
        <source>Give each model the α with the least error or, without a truth, that of GCV.</source>
        <translation>为每个模型选取误差最小的 α；没有真值时由 GCV 选取。</translation>
    </message>
    <message>
        <source>Already degraded</source>
        <translation>已经退化</translation>
    </message>
    <message>
        <source>Add nothing, and undo the blur that is named. Then there is no truth.</source>
        <translation>不再添加退化，只去除所指定的模糊。此时没有真值。</translation>
    </message>
    <message>
        <source>Blur</source>
        <translation>模糊</translation>
    </message>
    <message>
        <source>Missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>Bring back what was erased</source>
        <translation>恢复擦除的部分</translation>
    </message>
    <message>
        <source>Open a PNG or JPEG picture, or drop one on the window</source>
        <translation>打开 PNG 或 JPEG 图像，或将其拖入窗口</translation>
    </message>
    <message>
        <source>{flag} applies to a signal or a picture, not to a table or a scene of one.</source>
        <translation>{flag} 适用于信号或图像，不适用于表格或表格的场景。</translation>
    </message>
    <message>
        <source>{flag} applies to a table, not to a signal or a picture.</source>
        <translation>{flag} 适用于表格，不适用于信号或图像。</translation>
    </message>
    <message>
        <source>With --degraded nothing is added, so give no --noise, --lost or --noise-seed.</source>
        <translation>使用 --degraded 时不会添加退化，请勿同时给出 --noise、--lost 或 --noise-seed。</translation>
    </message>
    <message>
        <source>The sample “{name}” is a signal or a picture. It is no table, and has no settings.</source>
        <translation>示例“{name}”是信号或图像。它不是表格，也没有可设置的参数。</translation>
    </message>
    <message>
        <source>Inverse problems</source>
        <translation>反问题</translation>
    </message>
    <message>
        <source>Filter factors</source>
        <translation>滤波因子</translation>
    </message>
    <message>
        <source>&amp;Restore it as a signal</source>
        <translation>作为信号复原(&amp;R)</translation>
    </message>
    <message>
        <source>With no blur every σᵢ is 1.</source>
        <translation>没有模糊时，每个 σᵢ 都是 1。</translation>
    </message>
    <message>
        <source>Missing samples mix the components, so that no one filter describes the restoration.</source>
        <translation>缺失的采样点使各分量相互混合，复原无法用单个滤波器描述。</translation>
    </message>
    <message>
        <source>Bring the missing samples back</source>
        <translation>恢复缺失的采样点</translation>
    </message>
    <message>
        <source>Undoing the blur multiplies noise by 1/σᵢ, and some σᵢ are 0.</source>
        <translation>去模糊会把噪声放大 1/σᵢ 倍，而有些 σᵢ 为 0。</translation>
    </message>
    <message>
        <source>{name} keeps {freedom} of {count:,} degrees of freedom.</source>
        <translation>{name}保留了 {count:,} 个自由度中的 {freedom} 个。</translation>
    </message>
    <message>
        <source>Undoing the blur multiplies noise by 1/σᵢ, up to {most}.</source>
        <translation>去模糊会把噪声放大 1/σᵢ 倍，最高达 {most} 倍。</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最优</translation>
    </message>
    <message>
        <source>The best α has an error of {best}. Without the truth: {rules}.</source>
        <translation>最优 α 的误差为 {best}。不用真值时：{rules}。</translation>
    </message>
    <message>
        <source>L-curve</source>
        <translation>L 曲线</translation>
    </message>
    <message>
        <source>Each α fits these data exactly or leaves nothing of them, so there is no curve.</source>
        <translation>每个 α 要么精确拟合这些数据，要么将其完全抹去，因此没有曲线。</translation>
    </message>
    <message>
        <source>This curve has no corner.</source>
        <translation>这条曲线没有拐角。</translation>
    </message>
    <message>
        <source>misfit ½‖Kx − b‖²</source>
        <translation>残差项 ½‖Kx − b‖²</translation>
    </message>
    <message>
        <source>Corner</source>
        <translation>拐角</translation>
    </message>
    <message>
        <source>Set α where the L-curve bends most</source>
        <translation>把 α 设在 L 曲线最弯处</translation>
    </message>
    <message>
        <source>Discrepancy</source>
        <translation>偏差原理</translation>
    </message>
    <message>
        <source>Set α where the misfit is that of the noise</source>
        <translation>把 α 设在残差与噪声相当处</translation>
    </message>
    <message>
        <source>Set α by generalised cross-validation</source>
        <translation>用广义交叉验证选取 α</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最优</translation>
    </message>
    <message>
        <source>Set α where the error is least, which takes knowing the truth</source>
        <translation>把 α 设在误差最小处（需要知道真值）</translation>
    </message>
    <message>
        <source>penalty Ω(x)</source>
        <translation>惩罚 Ω(x)</translation>
    </message>
    <message>
        <source>size ½‖x‖²</source>
        <translation>大小 ½‖x‖²</translation>
    </message>
    <message>
        <source>sample</source>
        <translation>采样点</translation>
    </message>
    <message>
        <source>pixels along the line</source>
        <translation>沿线的像素</translation>
    </message>
    <message>
        <source>Truth</source>
        <translation>真值</translation>
    </message>
    <message>
        <source>brightness</source>
        <translation>亮度</translation>
    </message>
    <message>
        <source>{model}: the error is {error}, where that of the data is {before}.</source>
        <translation>{model}：误差为 {error}，而数据的误差为 {before}。</translation>
    </message>
    <message>
        <source>{model}: it misses the data by {misfit} a sample, and the noise looks to be about {noise}.</source>
        <translation>{model}：每个采样点与数据相差 {misfit}，噪声估计约为 {noise}。</translation>
    </message>
    <message>
        <source>{model}: the error is {error}, with {missing} of the samples missing.</source>
        <translation>{model}：在 {missing} 的采样点缺失时，误差为 {error}。</translation>
    </message>
    <message>
        <source>{name} − truth</source>
        <translation>{name} − 真值</translation>
    </message>
    <message>
        <source>{name}: error {error}</source>
        <translation>{name}：误差 {error}</translation>
    </message>
    <message>
        <source>The PSNR is {psnr} dB.</source>
        <translation>峰值信噪比为 {psnr} dB。</translation>
    </message>
    <message>
        <source>Restoration</source>
        <translation>复原</translation>
    </message>
    <message>
        <source>Drag to</source>
        <translation>拖动以</translation>
    </message>
    <message>
        <source>look around</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>erase</source>
        <translation>擦除</translation>
    </message>
    <message>
        <source>redraw</source>
        <translation>重画</translation>
    </message>
    <message>
        <source>Magnifier</source>
        <translation>放大镜</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>剖面</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>Dropout and noise</source>
        <translation>Dropout 与噪声</translation>
    </message>
    <message>
        <source>Use a wide table</source>
        <translation>改用宽表</translation>
    </message>
    <message>
        <source>Use squared loss</source>
        <translation>改用平方损失</translation>
    </message>
    <message>
        <source>The columns explain nothing, so descent from zero never moves.</source>
        <translation>这些列没有解释力，从零出发的下降不会移动。</translation>
    </message>
    <message>
        <source>Descent from zero makes for the one of least norm, but {steps:,} steps are too few.</source>
        <translation>从零出发的下降趋向其中范数最小的解，但 {steps:,} 步还不够。</translation>
    </message>
    <message>
        <source>With no penalty, descent from zero ends at the one of least norm, {least}. From the other start it ends at the norm {other}.</source>
        <translation>不加惩罚时，从零出发的下降止于范数最小的解，范数为 {least}。从另一起点出发，最终范数为 {other}。</translation>
    </message>
    <message>
        <source>least norm</source>
        <translation>最小范数</translation>
    </message>
    <message>
        <source>Training loss</source>
        <translation>训练损失</translation>
    </message>
    <message>
        <source>from zero</source>
        <translation>从零出发</translation>
    </message>
    <message>
        <source>from another start</source>
        <translation>从另一起点出发</translation>
    </message>
    <message>
        <source>Coordinate descent needs a penalty with a term for each weight. Under this one it can stall.</source>
        <translation>坐标下降要求惩罚可按权重逐项分离。在此惩罚下它可能停滞。</translation>
    </message>
    <message>
        <source>Each step moves one weight and holds the other, with no learning rate to choose. {steps} steps end {first} from the solution. Exact zeros: {zeros}.</source>
        <translation>每步只移动一个权重，固定另一个，无需选择学习率。{steps} 步后与解相距 {first}。恰好为零的权重：{zeros} 个。</translation>
    </message>
    <message>
        <source>Coordinate descent</source>
        <translation>坐标下降</translation>
    </message>
    <message>
        <source>Fewer rows than columns</source>
        <translation>行数少于列数</translation>
    </message>
    <message>
        <source>a perfect fit</source>
        <translation>完美拟合</translation>
    </message>
    <message>
        <source>validation rows, by prediction</source>
        <translation>验证样本（按预测值排序）</translation>
    </message>
    <message>
        <source>validation loss</source>
        <translation>验证损失</translation>
    </message>
    <message>
        <source>training rows</source>
        <translation>训练样本</translation>
    </message>
    <message>
        <source>validation rows</source>
        <translation>验证样本</translation>
    </message>
    <message>
        <source>chance of {name}</source>
        <translation>{name} 的概率</translation>
    </message>
    <message>
        <source>{name}, training loss</source>
        <translation>{name}，训练损失</translation>
    </message>
    <message>
        <source>After {epoch:,} epochs the training loss is {training} and the test loss {test}.</source>
        <translation>训练 {epoch:,} 轮后，训练损失为 {training}，测试损失为 {test}。</translation>
    </message>
    <message>
        <source>After {epoch:,} epochs the training loss is {training} and the validation loss {validation}.</source>
        <translation>训练 {epoch:,} 轮后，训练损失为 {training}，验证损失为 {validation}。</translation>
    </message>
    <message>
        <source>The average’s validation loss is {average}, where its members’ mean is {members}.</source>
        <translation>平均模型的验证损失为 {average}，而各成员的均值为 {members}。</translation>
    </message>
    <message>
        <source>There is room only for the current model.</source>
        <translation>位置有限，只显示当前模型。</translation>
    </message>
    <message>
        <source>They start from one seed. Their losses are of different kinds, so do not compare.</source>
        <translation>它们使用同一随机种子。各自的损失种类不同，不能相互比较。</translation>
    </message>
    <message>
        <source>{zeros} of {total} weights are exactly zero.</source>
        <translation>{total} 个权重中有 {zeros} 个恰好为零。</translation>
    </message>
    <message>
        <source>Dropout, q = {rate}</source>
        <translation>Dropout，q = {rate}</translation>
    </message>
    <message>
        <source>Input noise, s = {size}</source>
        <translation>输入噪声，s = {size}</translation>
    </message>
    <message>
        <source>No regulariser</source>
        <translation>无正则化</translation>
    </message>
    <message>
        <source>Average of {count}</source>
        <translation>{count} 个网络的平均</translation>
    </message>
    <message>
        <source>Of the {rows:,} rows it learns {training:,}, and {validation:,} validate it.</source>
        <translation>{rows:,} 行中，{training:,} 行用于训练，{validation:,} 行用于验证。</translation>
    </message>
    <message>
        <source>It learns the first {count:,} of the {rows:,} rows.</source>
        <translation>只用 {rows:,} 行中的前 {count:,} 行训练。</translation>
    </message>
    <message>
        <source>The network takes up to {most} inputs and at least {least} rows. This table has {inputs:,} inputs and {rows:,} rows.</source>
        <translation>网络最多接受 {most} 个输入，且至少需要 {least} 行。此表有 {inputs:,} 个输入、{rows:,} 行。</translation>
    </message>
    <message>
        <source>The penalty</source>
        <translation>惩罚项</translation>
    </message>
    <message>
        <source>Dropout</source>
        <translation>Dropout（随机失活）</translation>
    </message>
    <message>
        <source>Input noise</source>
        <translation>输入噪声</translation>
    </message>
    <message>
        <source>An average of networks</source>
        <translation>多个网络的平均</translation>
    </message>
    <message>
        <source>Regularisers</source>
        <translation>正则化方法</translation>
    </message>
    <message>
        <source>Each learns a bootstrap sample, from a start of its own.</source>
        <translation>每个网络从各自的初始值出发，学习一个自助样本。</translation>
    </message>
    <message>
        <source>In standard deviations of each input.</source>
        <translation>以各输入的标准差为单位。</translation>
    </message>
    <message>
        <source>Optimiser</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Divide α by 10</source>
        <translation>将 α 除以 10</translation>
    </message>
    <message>
        <source>Use the two rings</source>
        <translation>改用双环数据</translation>
    </message>
    <message>
        <source>Dropout rate</source>
        <translation>失活率</translation>
    </message>
    <message>
        <source>Networks</source>
        <translation>网络数</translation>
    </message>
    <message>
        <source>First member</source>
        <translation>第一个成员</translation>
    </message>
    <message>
        <source>Its weights</source>
        <translation>其权重</translation>
    </message>
    <message>
        <source>This view trains on up to {most} columns, and the model has {count:,}.</source>
        <translation>此视图最多用 {most} 列训练，而模型有 {count:,} 列。</translation>
    </message>
    <message>
        <source>Dropout at the rate q = {level} is ridge with α = {alpha}, on average.</source>
        <translation>平均而言，失活率 q = {level} 的 Dropout 就是 α = {alpha} 的岭回归。</translation>
    </message>
    <message>
        <source>At this α they need more steps to settle.</source>
        <translation>在此 α 下，还需更多步才能稳定。</translation>
    </message>
    <message>
        <source>This holds for squared loss, so that is used here.</source>
        <translation>该结论对平方损失成立，因此这里使用平方损失。</translation>
    </message>
    <message>
        <source>{low} to {high}, by column,</source>
        <translation>{low} 至 {high}（因列而异）</translation>
    </message>
    <message>
        <source>At step {step:,} the averaged weights are {distance}% from ridge’s.</source>
        <translation>第 {step:,} 步时，平均权重与岭回归解相差 {distance}%。</translation>
    </message>
    <message>
        <source>That ridge has your model’s training loss.</source>
        <translation>该岭回归与当前模型的训练损失相同。</translation>
    </message>
    <message>
        <source>Keep the leading {count}</source>
        <translation>保留最主要的 {count} 列</translation>
    </message>
    <message>
        <source>Distance from ridge</source>
        <translation>与岭回归解的距离</translation>
    </message>
    <message>
        <source>Kind of noise</source>
        <translation>噪声类型</translation>
    </message>
    <message>
        <source>Size of the noise</source>
        <translation>噪声大小</translation>
    </message>
    <message>
        <source>{name}. It sets the penalty to ridge, at the α that matches.</source>
        <translation>{name}。它会把惩罚设为岭回归，并取对应的 α。</translation>
    </message>
    <message>
        <source>{name}, ridge</source>
        <translation>{name}，岭回归</translation>
    </message>
    <message>
        <source>{name}, average</source>
        <translation>{name}，平均</translation>
    </message>
    <message>
        <source>The {loss} loss is no likelihood, so AIC, BIC and GCV do not apply to it.</source>
        <translation>{loss}损失不是似然，因此 AIC、BIC 和 GCV 不适用。</translation>
    </message>
    <message>
        <source>{name} chooses no α: it falls for as long as the coefficients grow.</source>
        <translation>{name} 选不出 α：只要系数还在增大，它就一直下降。</translation>
    </message>
    <message>
        <source>Choose α by cross-validation instead.</source>
        <translation>请改用交叉验证选择 α。</translation>
    </message>
    <message>
        <source>features</source>
        <translation>特征数</translation>
    </message>
    <message>
        <source>components</source>
        <translation>成分数</translation>
    </message>
    <message>
        <source>Best subset</source>
        <translation>最优子集</translation>
    </message>
    <message>
        <source>Forward stepwise</source>
        <translation>前向逐步选择</translation>
    </message>
    <message>
        <source>Partial least squares</source>
        <translation>偏最小二乘</translation>
    </message>
    <message>
        <source>Model size</source>
        <translation>模型大小</translation>
    </message>
    <message>
        <source>Double descent</source>
        <translation>双下降</translation>
    </message>
    <message>
        <source>{method} at size {size} has {error} ± {se}.</source>
        <translation>{method}在大小为 {size} 时误差为 {error} ± {se}。</translation>
    </message>
    <message>
        <source>Model sizes are compared on up to {most:,} columns, and this table has {count:,}.</source>
        <translation>比较模型大小最多支持 {most:,} 列，而此表有 {count:,} 列。</translation>
    </message>
    <message>
        <source>Every column is constant, so there is only one model.</source>
        <translation>每一列都是常数，因此只有一个模型。</translation>
    </message>
    <message>
        <source>Compare every method</source>
        <translation>比较所有方法</translation>
    </message>
    <message>
        <source>This uses a random {most:,} of the {count:,} rows.</source>
        <translation>这里从 {count:,} 行中随机抽取了 {most:,} 行。</translation>
    </message>
    <message>
        <source>{method} needs squared loss.</source>
        <translation>{method}需要平方损失。</translation>
    </message>
    <message>
        <source>{method} is left out past {most} columns.</source>
        <translation>超过 {most} 列时不计算{method}。</translation>
    </message>
    <message>
        <source>No method is left to compare.</source>
        <translation>没有可比较的方法。</translation>
    </message>
    <message>
        <source>Sizes stop at {most}.</source>
        <translation>大小只算到 {most}。</translation>
    </message>
    <message>
        <source>Methods</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>拟合</translation>
    </message>
    <message>
        <source>{method}, size {size}</source>
        <translation>{method}，大小 {size}</translation>
    </message>
    <message>
        <source>± 1 standard error</source>
        <translation>± 1 倍标准误</translation>
    </message>
    <message>
        <source>the best</source>
        <translation>最佳方法</translation>
    </message>
    <message>
        <source>model size</source>
        <translation>模型大小</translation>
    </message>
    <message>
        <source>This is ridge at the same training loss.</source>
        <translation>这是训练损失相同时的岭回归。</translation>
    </message>
    <message>
        <source>At α = 0 these trials show no peak: the test error at the threshold is {error}.</source>
        <translation>α = 0 时这些试验没有出现峰值：阈值处的测试误差为 {error}。</translation>
    </message>
    <message>
        <source>Ridge at α = {alpha} has {error} there.</source>
        <translation>α = {alpha} 的岭回归在该处为 {error}。</translation>
    </message>
    <message>
        <source>Double descent needs {least} rows to train on and some to test on. There are {count} in all.</source>
        <translation>双下降需要 {least} 行用于训练，另需一些行用于测试，而总共只有 {count} 行。</translation>
    </message>
    <message>
        <source>Double descent takes up to {most:,} columns, and this table has {count:,}.</source>
        <translation>双下降最多支持 {most:,} 列，而此表有 {count:,} 列。</translation>
    </message>
    <message>
        <source>To outnumber the rows takes at least {least} columns, and this table has {count}.</source>
        <translation>要让列数超过行数，至少需要 {least} 列，而此表只有 {count} 列。</translation>
    </message>
    <message>
        <source>Penalty factors are not used here.</source>
        <translation>这里不使用惩罚因子。</translation>
    </message>
    <message>
        <source>The generator makes the rows that the table lacks.</source>
        <translation>表中不足的行由生成器补足。</translation>
    </message>
    <message>
        <source>The target or every column is constant, so there is nothing to learn.</source>
        <translation>目标或所有列都是常数，没有可学习的内容。</translation>
    </message>
    <message>
        <source>Use random features</source>
        <translation>使用随机特征</translation>
    </message>
    <message>
        <source>Double descent is drawn for least squares, not for the {loss} loss.</source>
        <translation>双下降针对最小二乘绘制，不适用于{loss}损失。</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>Rows on the axis</source>
        <translation>以行数为横轴</translation>
    </message>
    <message>
        <source>Data with a closed form</source>
        <translation>有解析解的数据</translation>
    </message>
    <message>
        <source>median of {count} trials</source>
        <translation>{count} 次试验的中位数</translation>
    </message>
    <message>
        <source>mean of {count} trials</source>
        <translation>{count} 次试验的均值</translation>
    </message>
    <message>
        <source>columns used</source>
        <translation>所用列数</translation>
    </message>
    <message>
        <source>Norm of the weights</source>
        <translation>权重的范数</translation>
    </message>
    <message>
        <source>random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>the columns</source>
        <translation>表中的列</translation>
    </message>
    <message>
        <source>{features} features, {rows} rows</source>
        <translation>{features} 个特征，{rows} 个样本</translation>
    </message>
    <message>
        <source>actual</source>
        <translation>实际值</translation>
    </message>
    <message>
        <source>Error, {average}</source>
        <translation>误差（{average}）</translation>
    </message>
    <message>
        <source>closed form at α = 0</source>
        <translation>α = 0 时的解析解</translation>
    </message>
    <message>
        <source>under-parameterised</source>
        <translation>欠参数化</translation>
    </message>
    <message>
        <source>classical</source>
        <translation>经典区</translation>
    </message>
    <message>
        <source>over-parameterised</source>
        <translation>过参数化</translation>
    </message>
    <message>
        <source>modern</source>
        <translation>现代区</translation>
    </message>
    <message>
        <source>interpolation threshold</source>
        <translation>插值阈值</translation>
    </message>
    <message>
        <source>threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>early stopping, 1 − (1 − ελᵢ)ᵗ at t = 1/εα = {steps}</source>
        <translation>早停，1 − (1 − ελᵢ)ᵗ，t = 1/εα = {steps}</translation>
    </message>
    <message>
        <source>truncation</source>
        <translation>截断</translation>
    </message>
    <message>
        <source>early stopping</source>
        <translation>早停</translation>
    </message>
    <message>
        <source>Truncation and early stopping</source>
        <translation>截断与早停</translation>
    </message>
    <message>
        <source>ridge, λᵢ/(λᵢ + α)</source>
        <translation>岭回归，λᵢ/(λᵢ + α)</translation>
    </message>
    <message>
        <source>truncation to λᵢ ≥ α (PCR)</source>
        <translation>截断至 λᵢ ≥ α（主成分回归）</translation>
    </message>
    <message>
        <source>Answers</source>
        <translation>作答</translation>
    </message>
    <message>
        <source>Glossary</source>
        <translation>术语表</translation>
    </message>
    <message>
        <source>Try it in normviz</source>
        <translation>在 normviz 中试一试</translation>
    </message>
    <message>
        <source>Exercise {number}</source>
        <translation>练习 {number}</translation>
    </message>
    <message>
        <source>Figure {number}</source>
        <translation>图 {number}</translation>
    </message>
    <message>
        <source>{letter} is right.</source>
        <translation>选 {letter}。</translation>
    </message>
    <message>
        <source>Not {letter}.</source>
        <translation>{letter} 不对。</translation>
    </message>
    <message>
        <source>In normviz:</source>
        <translation>在 normviz 中：</translation>
    </message>
    <message>
        <source>Hint</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>A course in regularisation</source>
        <translation>正则化教程</translation>
    </message>
    <message>
        <source>Step {number}: {notice}</source>
        <translation>第 {number} 步：{notice}</translation>
    </message>
    <message>
        <source>The page takes {size:.0f} MB, since it has so much text. Split the talk to make it smaller.</source>
        <translation>文字太多，网页有 {size:.0f} MB。可将讲稿拆开以减小文件。</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Choose an answer first.</source>
        <translation>请先选择一个答案。</translation>
    </message>
    <message>
        <source>Type a number, such as 0.25, 1/4 or 2.5e-1.</source>
        <translation>请输入一个数，例如 0.25、1/4 或 2.5e-1。</translation>
    </message>
    <message>
        <source>Show the answer</source>
        <translation>显示答案</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>复位</translation>
    </message>
    <message>
        <source>Not quite.</source>
        <translation>不对。</translation>
    </message>
    <message>
        <source>Your answer</source>
        <translation>你的答案</translation>
    </message>
    <message>
        <source>Right.</source>
        <translation>回答正确。</translation>
    </message>
    <message>
        <source>Explanation</source>
        <translation>解析</translation>
    </message>
    <message>
        <source>it is too long</source>
        <translation>公式过长</translation>
    </message>
    <message>
        <source>its braces do not match</source>
        <translation>花括号不配对</translation>
    </message>
    <message>
        <source>it is not LaTeX that can be typeset</source>
        <translation>无法按 LaTeX 排版</translation>
    </message>
    <message>
        <source>there is no command {name}</source>
        <translation>没有 {name} 这个命令</translation>
    </message>
    <message>
        <source>the font for formulas lacks “{character}”</source>
        <translation>公式字体中没有“{character}”</translation>
    </message>
    <message>
        <source>The formula “{latex}” is shown as text: {why}.</source>
        <translation>公式“{latex}”按文本显示：{why}。</translation>
    </message>
    <message>
        <source>This is no answer to that exercise.</source>
        <translation>这不是该练习的答案。</translation>
    </message>
    <message>
        <source>This scene has no value called “{name}”.</source>
        <translation>此场景中没有名为“{name}”的数值。</translation>
    </message>
    <message>
        <source>Criteria</source>
        <translation>准则</translation>
    </message>
    <message>
        <source>Go to the α of {name}</source>
        <translation>转到 {name} 选出的 α</translation>
    </message>
    <message>
        <source>For {model}:</source>
        <translation>对于{model}：</translation>
    </message>
    <message>
        <source>Restore it as a signal</source>
        <translation>作为信号复原</translation>
    </message>
    <message>
        <source>Find a term</source>
        <translation>查找术语</translation>
    </message>
    <message>
        <source>No term matches.</source>
        <translation>没有匹配的术语。</translation>
    </message>
    <message>
        <source>&amp;Glossary</source>
        <translation>术语表(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Save my answers…</source>
        <translation>保存我的作答(&amp;S)…</translation>
    </message>
    <message>
        <source>Clear my p&amp;rogress…</source>
        <translation>清除学习进度(&amp;R)…</translation>
    </message>
    <message>
        <source>Show all controls</source>
        <translation>显示全部控件</translation>
    </message>
    <message>
        <source>Reset this step</source>
        <translation>重置本步</translation>
    </message>
    <message>
        <source>&amp;Continue: {lesson}, step {step}</source>
        <translation>继续(&amp;C)：{lesson}，第 {step} 步</translation>
    </message>
    <message>
        <source>Be&amp;gin: {lesson}</source>
        <translation>开始(&amp;G)：{lesson}</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Goal</source>
        <translation>动手任务</translation>
    </message>
    <message>
        <source>Exercise</source>
        <translation>练习</translation>
    </message>
    <message>
        <source>Goal reached.</source>
        <translation>任务完成。</translation>
    </message>
    <message>
        <source>Not there yet.</source>
        <translation>还没有达到要求。</translation>
    </message>
    <message>
        <source>Not quite. Try again.</source>
        <translation>不对，再试一次。</translation>
    </message>
    <message>
        <source>You have reached this goal before.</source>
        <translation>你已经完成过这个任务。</translation>
    </message>
    <message>
        <source>Check this scene</source>
        <translation>检查当前场景</translation>
    </message>
    <message>
        <source>The answer was not checked.</source>
        <translation>未检查这次作答。</translation>
    </message>
    <message>
        <source>The steps; a square is an exercise. Each fills when it is done. Click one to go there.</source>
        <translation>各个步骤，方块表示练习，完成后变为实心。单击即可跳转。</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>The numbers in this text are missing. {cause}</source>
        <translation>无法算出这段文字中的数值。{cause}</translation>
    </message>
    <message>
        <source>Save my answers…</source>
        <translation>保存我的作答…</translation>
    </message>
    <message>
        <source>Exercises right: {right} of {count}. They are for practice, not for examinations.</source>
        <translation>共 {count} 道练习，已答对 {right} 道。练习仅供自测，不用于考试。</translation>
    </message>
    <message>
        <source>Forget every step that you have seen, and all your answers? Saved files are not touched.</source>
        <translation>要清除全部学习记录和作答吗？已保存的文件不受影响。</translation>
    </message>
    <message>
        <source>The file holds your name and your answers to every lesson and talk, for your teacher to mark. This is for practice, not for examinations.</source>
        <translation>文件中包含你的姓名，以及你在所有课程和讲稿中的作答，可交给老师批改。仅供练习，不适用于考试。</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>姓名</translation>
    </message>
    <message>
        <source>Save my answers</source>
        <translation>保存我的作答</translation>
    </message>
    <message>
        <source>Clear my progress</source>
        <translation>清除学习进度</translation>
    </message>
    <message>
        <source>You have not answered any exercise yet.</source>
        <translation>你还没有做过练习。</translation>
    </message>
    <message>
        <source>Answers saved in “{name}”: {count:,}.</source>
        <translation>已将 {count:,} 道题的作答保存到“{name}”。</translation>
    </message>
    <message>
        <source>Your answers were not saved. {cause}</source>
        <translation>作答未能保存。{cause}</translation>
    </message>
    <message>
        <source>Its answers are to other lessons, or to a talk with other questions: {titles}. --lesson says what to mark.</source>
        <translation>其中的作答属于其他课程，或题目不同的讲稿：{titles}。请用 --lesson 指定要批改的内容。</translation>
    </message>
    <message>
        <source>The answer is damaged ({detail}).</source>
        <translation>这道题的作答已损坏（{detail}）。</translation>
    </message>
    <message>
        <source>The answer takes too long to check.</source>
        <translation>检查这道题的作答耗时过长。</translation>
    </message>
    <message>
        <source>“{file}” holds no talk with exercises.</source>
        <translation>“{file}”中没有带练习的讲稿。</translation>
    </message>
    <message>
        <source>“{text}” could be {large} or {small}: type one of those.</source>
        <translation>“{text}”可能是 {large}，也可能是 {small}：请输入其中之一。</translation>
    </message>
    <message>
        <source>“{text}” is not a number. Type one such as 3, −0.5, 1/8 or 1e-3, with no unit.</source>
        <translation>“{text}”不是数字。请输入 3、−0.5、1/8 或 1e-3 这样的数，不带单位。</translation>
    </message>
    <message>
        <source>Type a number first.</source>
        <translation>请先输入一个数。</translation>
    </message>
    <message>
        <source>It is from a newer normviz. Update normviz to mark it.</source>
        <translation>它来自更新版本的 normviz。请先升级 normviz 再批改。</translation>
    </message>
    <message>
        <source>It is too large to be a file of answers.</source>
        <translation>文件过大，不可能是作答文件。</translation>
    </message>
    <message>
        <source>It is damaged, or is not a file of answers ({detail}).</source>
        <translation>文件已损坏，或者不是作答文件（{detail}）。</translation>
    </message>
    <message>
        <source>It is a folder or a device, not a file of answers.</source>
        <translation>这是文件夹或设备，不是作答文件。</translation>
    </message>
    <message>
        <source>The file cannot be read: {cause}.</source>
        <translation>无法读取文件：{cause}。</translation>
    </message>
    <message>
        <source>This table is too large for a goal to be checked on it.</source>
        <translation>表格过大，无法在其上检查任务。</translation>
    </message>
    <message>
        <source>{method} at size {size} has a test error of {error}.</source>
        <translation>{method}：模型大小为 {size} 时，测试误差为 {error}。</translation>
    </message>
    <message>
        <source>Least cross-validation error: {method} at size {size}, {error} ± {se}.</source>
        <translation>交叉验证误差最小的是{method}：模型大小 {size}，误差 {error} ± {se}。</translation>
    </message>
    <message>
        <source>Test error, on {count:,} new rows</source>
        <translation>测试误差（{count:,} 个新样本）</translation>
    </message>
    <message>
        <source>Test error, on {count:,} held-out rows</source>
        <translation>测试误差（{count:,} 个留出样本）</translation>
    </message>
    <message>
        <source>cross-validation error</source>
        <translation>交叉验证误差</translation>
    </message>
    <message>
        <source>test error</source>
        <translation>测试误差</translation>
    </message>
    <message>
        <source>Cross-validation error</source>
        <translation>交叉验证误差</translation>
    </message>
    <message>
        <source>training error</source>
        <translation>训练误差</translation>
    </message>
    <message>
        <source>cross-validation</source>
        <translation>交叉验证</translation>
    </message>
    <message>
        <source>fit</source>
        <translation>拟合</translation>
    </message>
    <message>
        <source>Training error</source>
        <translation>训练误差</translation>
    </message>
    <message>
        <source>The scene’s own model</source>
        <translation>场景中的模型</translation>
    </message>
    <message>
        <source>minimum</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>true coefficients</source>
        <translation>真实系数</translation>
    </message>
    <message>
        <source>model size ({units})</source>
        <translation>模型大小（{units}）</translation>
    </message>
    <message>
        <source>posterior ∝ prior × likelihood</source>
        <translation>后验 ∝ 先验 × 似然</translation>
    </message>
    <message>
        <source>posterior mode = {value}</source>
        <translation>后验众数 = {value}</translation>
    </message>
    <message>
        <source>share of the fits</source>
        <translation>占拟合次数的比例</translation>
    </message>
    <message>
        <source>Top {count} of {total:,} features</source>
        <translation>{total:,} 个特征中的前 {count} 个</translation>
    </message>
    <message>
        <source>share of the fits that select it</source>
        <translation>在各次拟合中入选的比例</translation>
    </message>
    <message>
        <source>The first {count} are drawn.</source>
        <translation>图中画出前 {count} 个。</translation>
    </message>
    <message>
        <source>{name} picks α = {alpha} ({size} degrees of freedom).</source>
        <translation>{name} 选出 α = {alpha}（自由度为 {size}）。</translation>
    </message>
    <message>
        <source>α min and α 1se</source>
        <translation>α min 与 α 1se</translation>
    </message>
    <message>
        <source>Test error, on held-out rows</source>
        <translation>测试误差（留出样本）</translation>
    </message>
    <message>
        <source>Test error, on newly generated rows</source>
        <translation>测试误差（新生成的样本）</translation>
    </message>
    <message>
        <source>1 standard error from the best</source>
        <translation>与最优值相差一倍标准误</translation>
    </message>
    <message>
        <source>{name} ± 1 standard error</source>
        <translation>{name} ± 1 倍标准误</translation>
    </message>
    <message>
        <source>test data</source>
        <translation>测试数据</translation>
    </message>
    <message>
        <source>fitted model</source>
        <translation>拟合模型</translation>
    </message>
    <message>
        <source>true function</source>
        <translation>真实函数</translation>
    </message>
    <message>
        <source>true boundary</source>
        <translation>真实边界</translation>
    </message>
    <message>
        <source>residual r</source>
        <translation>残差 r</translation>
    </message>
    <message>
        <source>loss of one point</source>
        <translation>单个样本的损失</translation>
    </message>
    <message>
        <source>absolute loss</source>
        <translation>绝对值损失</translation>
    </message>
    <message>
        <source>The Huber loss is quadratic up to δ = {delta}, and linear beyond.</source>
        <translation>Huber 损失在 δ = {delta} 以内是二次的，以外是线性的。</translation>
    </message>
    <message>
        <source>The test accuracy is {share:.0%}.</source>
        <translation>测试准确率为 {share:.0%}。</translation>
    </message>
    <message>
        <source>The training RMSE is {error}.</source>
        <translation>训练均方根误差为 {error}。</translation>
    </message>
    <message>
        <source>test accuracy {share:.0%}</source>
        <translation>测试准确率 {share:.0%}</translation>
    </message>
    <message>
        <source>{gap} against the true function</source>
        <translation>相对真实函数 {gap}</translation>
    </message>
    <message>
        <source>The test RMSE is {error}.</source>
        <translation>测试均方根误差为 {error}。</translation>
    </message>
    <message>
        <source>The RMSE against the true function is {gap}.</source>
        <translation>相对真实函数的均方根误差为 {gap}。</translation>
    </message>
    <message>
        <source>test RMSE {error}</source>
        <translation>测试均方根误差 {error}</translation>
    </message>
    <message>
        <source>Beside the unpenalised fit</source>
        <translation>对照无惩罚解</translation>
    </message>
    <message>
        <source>Graph of the loss</source>
        <translation>损失函数图像</translation>
    </message>
    <message>
        <source>unpenalised fit</source>
        <translation>无惩罚解</translation>
    </message>
    <message>
        <source>least-squares fit</source>
        <translation>最小二乘拟合</translation>
    </message>
    <message>
        <source>training data</source>
        <translation>训练数据</translation>
    </message>
    <message>
        <source>One fit for each training set</source>
        <translation>每个训练集各拟合一次</translation>
    </message>
    <message>
        <source>bias² + variance</source>
        <translation>偏差² + 方差</translation>
    </message>
    <message>
        <source>irreducible error</source>
        <translation>不可约误差</translation>
    </message>
    <message>
        <source>Prediction error</source>
        <translation>预测误差</translation>
    </message>
    <message>
        <source>Selection frequency</source>
        <translation>入选频率</translation>
    </message>
    <message>
        <source>average fit</source>
        <translation>平均拟合</translation>
    </message>
    <message>
        <source>out-of-bag error</source>
        <translation>袋外误差</translation>
    </message>
    <message>
        <source>Test error</source>
        <translation>测试误差</translation>
    </message>
    <message>
        <source>coefficient of {name}</source>
        <translation>{name} 的系数</translation>
    </message>
    <message>
        <source>one fit</source>
        <translation>单次拟合</translation>
    </message>
    <message>
        <source>Fits to {count} bootstrap samples.</source>
        <translation>在 {count} 个自助样本上分别拟合。</translation>
    </message>
    <message>
        <source>Fits to {count} training sets.</source>
        <translation>在 {count} 个训练集上分别拟合。</translation>
    </message>
    <message>
        <source>The test error is least near α = {alpha}, where it is {error}.</source>
        <translation>测试误差在 α = {alpha} 附近最小，为 {error}。</translation>
    </message>
    <message>
        <source>fits</source>
        <translation>拟合</translation>
    </message>
    <message>
        <source>errors</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>selection</source>
        <translation>特征选择</translation>
    </message>
    <message>
        <source>relevant feature</source>
        <translation>相关特征</translation>
    </message>
    <message>
        <source>The choice of penalty</source>
        <translation>惩罚项的选择</translation>
    </message>
    <message>
        <source>Other parameters, such as γ or δ</source>
        <translation>其他参数（如 γ、δ）</translation>
    </message>
    <message>
        <source>The choice of loss</source>
        <translation>损失函数的选择</translation>
    </message>
    <message>
        <source>The models side by side</source>
        <translation>并排比较的模型</translation>
    </message>
    <message>
        <source>The data panel</source>
        <translation>数据面板</translation>
    </message>
    <message>
        <source>All controls</source>
        <translation>全部控件</translation>
    </message>
    <message>
        <source>Beside the figure, this slide offers:</source>
        <translation>播放本页时显示的控件：</translation>
    </message>
    <message>
        <source>All controls of “{view}”</source>
        <translation>“{view}”的全部控件</translation>
    </message>
    <message>
        <source>Update the slide</source>
        <translation>更新本页</translation>
    </message>
    <message>
        <source>Set the scene as slide {number} should show it.</source>
        <translation>请调整好第 {number} 页要展示的场景。</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>题目</translation>
    </message>
    <message>
        <source>The choices, with a dot at the right one:</source>
        <translation>选项（请点选正确的一项）：</translation>
    </message>
    <message>
        <source>Add a choice</source>
        <translation>添加选项</translation>
    </message>
    <message>
        <source>The goal is reached when all of these hold:</source>
        <translation>以下条件全部满足即达成目标：</translation>
    </message>
    <message>
        <source>Add a condition</source>
        <translation>添加条件</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>答案</translation>
    </message>
    <message>
        <source>A number, or a named value</source>
        <translation>数字，或数值的名称</translation>
    </message>
    <message>
        <source>Tolerance, ±</source>
        <translation>允许误差 ±</translation>
    </message>
    <message>
        <source>No choice is marked as right yet.</source>
        <translation>尚未标出正确选项。</translation>
    </message>
    <message>
        <source>The answer is about {value}. Give a tolerance, or nobody can type it exactly.</source>
        <translation>答案约为 {value}。请设置允许误差，否则学生无法答对。</translation>
    </message>
    <message>
        <source>Kind of exercise</source>
        <translation>题型</translation>
    </message>
    <message>
        <source>Shown after a wrong answer</source>
        <translation>答错后显示</translation>
    </message>
    <message>
        <source>Shown after a right answer</source>
        <translation>答对后显示</translation>
    </message>
    <message>
        <source>Each condition needs a named value, and a limit.</source>
        <translation>每个条件都需要数值的名称，以及上限或下限。</translation>
    </message>
    <message>
        <source>No value can meet a lower limit that is above the upper one.</source>
        <translation>下限大于上限，条件无法满足。</translation>
    </message>
    <message>
        <source>The slide’s scene meets this goal already.</source>
        <translation>本页的初始场景已经达成该目标。</translation>
    </message>
    <message>
        <source>No exercise</source>
        <translation>无练习</translation>
    </message>
    <message>
        <source>Choose an answer</source>
        <translation>选择题</translation>
    </message>
    <message>
        <source>Give a number</source>
        <translation>数值题</translation>
    </message>
    <message>
        <source>Reach a goal in the scene</source>
        <translation>操作题：在场景中达成目标</translation>
    </message>
    <message>
        <source>Pick…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>This is the right choice</source>
        <translation>设为正确选项</translation>
    </message>
    <message>
        <source>A named value</source>
        <translation>数值的名称</translation>
    </message>
    <message>
        <source>Choice {letter}</source>
        <translation>选项 {letter}</translation>
    </message>
    <message>
        <source>Why it is right or wrong</source>
        <translation>该选项对或错的原因</translation>
    </message>
    <message>
        <source>at least</source>
        <translation>不小于</translation>
    </message>
    <message>
        <source>any</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>at most</source>
        <translation>不大于</translation>
    </message>
    <message>
        <source>Insert a value…</source>
        <translation>插入数值…</translation>
    </message>
    <message>
        <source>Formula</source>
        <translation>公式</translation>
    </message>
    <message>
        <source>Bold</source>
        <translation>加粗</translation>
    </message>
    <message>
        <source>Bullet</source>
        <translation>项目符号</translation>
    </message>
    <message>
        <source>bold</source>
        <translation>粗体</translation>
    </message>
    <message>
        <source>This scene cannot be drawn.</source>
        <translation>无法绘制此场景。</translation>
    </message>
    <message>
        <source>The slide’s title</source>
        <translation>本页标题</translation>
    </message>
    <message>
        <source>What should the students see in this scene?</source>
        <translation>希望学生从这个场景中看出什么？</translation>
    </message>
    <message>
        <source>Change the scene…</source>
        <translation>修改场景…</translation>
    </message>
    <message>
        <source>Open this slide in the main window</source>
        <translation>在主窗口中打开本页</translation>
    </message>
    <message>
        <source>The text and the exercise stay</source>
        <translation>文字和练习保持不变</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文字</translation>
    </message>
    <message>
        <source>Scene and controls</source>
        <translation>场景与控件</translation>
    </message>
    <message>
        <source>Slides</source>
        <translation>讲稿各页</translation>
    </message>
    <message>
        <source>number of features</source>
        <translation>特征个数</translation>
    </message>
    <message>
        <source>zero coefficients</source>
        <translation>零系数个数</translation>
    </message>
    <message>
        <source>value of the penalty</source>
        <translation>惩罚项的值</translation>
    </message>
    <message>
        <source>loss plus penalty</source>
        <translation>损失与惩罚项之和</translation>
    </message>
    <message>
        <source>cross-validated error</source>
        <translation>交叉验证误差</translation>
    </message>
    <message>
        <source>Keep it up to date as the scene is dragged</source>
        <translation>随场景的变化实时更新</translation>
    </message>
    <message>
        <source>Find a value</source>
        <translation>查找数值</translation>
    </message>
    <message>
        <source>name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>on this slide</source>
        <translation>本页的值</translation>
    </message>
    <message>
        <source>meaning</source>
        <translation>含义</translation>
    </message>
    <message>
        <source>Type to find the other {count:,}.</source>
        <translation>还有 {count:,} 项，请输入名称查找。</translation>
    </message>
    <message>
        <source>A talk is a lesson of your own: each slide is a live scene, with your text and an exercise.

Set up a scene in the main window and add it (Ctrl+M there), or copy a lesson and change it.</source>
        <translation>讲稿就是你自己编写的一课：每一页都是可交互的场景，可配上文字和练习。

在主窗口中调整好场景后按 Ctrl+M 添加，或者复制一课再修改。</translation>
    </message>
    <message>
        <source>The talk’s title</source>
        <translation>讲稿标题</translation>
    </message>
    <message>
        <source>Copy a lesson</source>
        <translation>复制一课</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Hand out…</source>
        <translation>导出讲义…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Back to the scene</source>
        <translation>返回场景</translation>
    </message>
    <message>
        <source>Your changes stay</source>
        <translation>所做的修改都会保留</translation>
    </message>
    <message>
        <source>{name} chooses no α: it keeps falling as the degrees of freedom near the number of rows, {rows}.</source>
        <translation>{name} 选不出 α：自由度已接近样本数 {rows}，它却仍在下降。</translation>
    </message>
    <message>
        <source>The numbers in the field “exercise” must be finite.</source>
        <translation>字段“exercise”中的数必须是有限值。</translation>
    </message>
    <message>
        <source>The field “controls” names “{name}”, which is no control.</source>
        <translation>字段“controls”中的“{name}”不是控件。</translation>
    </message>
    <message>
        <source>Slide {number}: {cause}</source>
        <translation>第 {number} 页：{cause}</translation>
    </message>
    <message>
        <source>w₁ and w₂ are one group, and w₃ another. The ball is round within a group and has corners between groups, so whole groups reach zero together.</source>
        <translation>w₁ 和 w₂ 是一组，w₃ 是另一组。球在组内是圆的，在组间有棱角，所以整组系数一起变为零。</translation>
    </message>
    <message>
        <source>w₁ and w₂ are one group, so the ball is round. In 3-D, see its corners between groups.</source>
        <translation>w₁ 和 w₂ 是一组，所以球是圆的。在三维中可以看到组间的棱角。</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>fitted coefficient</source>
        <translation>拟合的系数</translation>
    </message>
    <message>
        <source>At α = {alpha} the coefficients are {x} for {first} and {y} for {second}.</source>
        <translation>α = {alpha} 时，{first} 的系数为 {x}，{second} 的系数为 {y}。</translation>
    </message>
    <message>
        <source>The contour touches the region where the coefficients are {x} for {first} and {y} for {second}.</source>
        <translation>等高线与约束区域相切，切点处 {first} 的系数为 {x}，{second} 的系数为 {y}。</translation>
    </message>
    <message>
        <source>The constraint region has shrunk to a point: both coefficients are exactly zero.</source>
        <translation>约束区域已缩成一个点：两个系数都恰好为零。</translation>
    </message>
    <message>
        <source>The constraint region is just the axes. Its best point keeps {other} and drops {zero}.</source>
        <translation>约束区域只是两条坐标轴，其中的最优点保留 {other}，剔除 {zero}。</translation>
    </message>
    <message>
        <source>{model} sets the coefficient of {zero} to exactly zero.</source>
        <translation>{model}使 {zero} 的系数恰好为零。</translation>
    </message>
    <message>
        <source>The contour touches the region at a corner, so the two coefficients are equal in size.</source>
        <translation>等高线碰到约束区域的顶点，所以两个系数的绝对值相等。</translation>
    </message>
    <message>
        <source>The contour touches the region at a corner, so the coefficient of {zero} is exactly zero.</source>
        <translation>等高线碰到约束区域的顶点，所以 {zero} 的系数恰好为零。</translation>
    </message>
    <message>
        <source>The constraint region is the axis of the unpenalised {other}, so the coefficient of {zero} is exactly zero.</source>
        <translation>约束区域只剩下不受惩罚的 {other} 的坐标轴，所以 {zero} 的系数恰好为零。</translation>
    </message>
    <message>
        <source>This penalty has no corner at zero, so neither method sets a weight to zero. Choose the lasso to see them differ.</source>
        <translation>这个惩罚项在零处没有尖角，所以两种方法都不会把权重置为零。选择 Lasso 即可看到二者的差别。</translation>
    </message>
    <message>
        <source>Rows per trial</source>
        <translation>每次试验的行数</translation>
    </message>
    <message>
        <source>Features per trial</source>
        <translation>每次试验的特征数</translation>
    </message>
    <message>
        <source>L{p}: {verdict}</source>
        <translation>L{p}：{verdict}</translation>
    </message>
    <message>
        <source>L0 ({subsets} possible subsets): {verdict}</source>
        <translation>L0（共 {subsets} 个候选子集）：{verdict}</translation>
    </message>
    <message>
        <source>{count} non-zeros, {error:.0%} relative error</source>
        <translation>{count} 个非零，相对误差 {error:.0%}</translation>
    </message>
    <message>
        <source>{measurements} measurements of {unknowns} unknowns, of which {sparsity} are not zero.</source>
        <translation>{unknowns} 个未知数中有 {sparsity} 个非零，共 {measurements} 次测量。</translation>
    </message>
    <message>
        <source>This exercise has no answer yet.</source>
        <translation>本题尚未设置答案。</translation>
    </message>
    <message>
        <source>class {level}</source>
        <translation>类别 {level}</translation>
    </message>
    <message>
        <source>the fit keeps {found} relevant features and {false} irrelevant</source>
        <translation>保留相关特征 {found} 个、无关特征 {false} 个</translation>
    </message>
    <message>
        <source>∇L and α∇Ω cancel.</source>
        <translation>∇L 与 α∇Ω 相互抵消。</translation>
    </message>
    <message>
        <source>As α grows, the solution jumps.</source>
        <translation>α 增大时，解会发生跳跃。</translation>
    </message>
    <message>
        <source>Optimality gap</source>
        <translation>与最优值之差</translation>
    </message>
    <message>
        <source>zero</source>
        <translation>零</translation>
    </message>
    <message>
        <source>eigenvalue λ</source>
        <translation>特征值 λ</translation>
    </message>
    <message>
        <source>shrinkage factor</source>
        <translation>收缩因子</translation>
    </message>
    <message>
        <source>weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>early stopping at t = {step}: 1 − (1 − ελ)ᵗ</source>
        <translation>早停，t = {step}：1 − (1 − ελ)ᵗ</translation>
    </message>
    <message>
        <source>ridge at α = {alpha}: λ/(λ + α)</source>
        <translation>岭回归，α = {alpha}：λ/(λ + α)</translation>
    </message>
    <message>
        <source>This needs fewer rows than columns. The model has {rows:,} rows and {columns:,} columns.</source>
        <translation>这要求样本数少于特征数，而当前模型有 {rows:,} 个样本、{columns:,} 个特征。</translation>
    </message>
    <message>
        <source>This holds for squared loss.</source>
        <translation>这一结论只适用于平方损失。</translation>
    </message>
    <message>
        <source>With {rows:,} rows and {columns:,} columns, many weight vectors fit exactly.</source>
        <translation>{rows:,} 个样本、{columns:,} 个特征，精确拟合的权重向量有无穷多个。</translation>
    </message>
    <message>
        <source>With {rows:,} rows and {columns:,} columns, many weight vectors fit equally well.</source>
        <translation>{rows:,} 个样本、{columns:,} 个特征，拟合得同样好的权重向量有无穷多个。</translation>
    </message>
    <message>
        <source>At ε = {rate} the steps diverge. The limit is ε = {bound}.</source>
        <translation>ε = {rate} 时迭代发散，上限为 ε = {bound}。</translation>
    </message>
    <message>
        <source>At ε = {rate} the steps never settle. The limit is ε = {bound}.</source>
        <translation>ε = {rate} 时迭代持续振荡，上限为 ε = {bound}。</translation>
    </message>
    <message>
        <source>This takes up to {most:,} numbers.</source>
        <translation>最多可处理 {most:,} 个数值。</translation>
    </message>
    <message>
        <source>component of w along the least-norm solution</source>
        <translation>w 沿最小范数解方向的分量</translation>
    </message>
    <message>
        <source>component of w in the null space</source>
        <translation>w 在零空间中的分量</translation>
    </message>
    <message>
        <source>all exact fits</source>
        <translation>全部精确解</translation>
    </message>
    <message>
        <source>all best fits</source>
        <translation>全部最优解</translation>
    </message>
    <message>
        <source>least-norm solution</source>
        <translation>最小范数解</translation>
    </message>
    <message>
        <source>start at 0</source>
        <translation>从 0 出发</translation>
    </message>
    <message>
        <source>another start</source>
        <translation>另一初始点</translation>
    </message>
    <message>
        <source>smaller norms</source>
        <translation>范数更小的区域</translation>
    </message>
    <message>
        <source>This comparison is about the L2 penalty.</source>
        <translation>这项比较只针对 L2 惩罚。</translation>
    </message>
    <message>
        <source>This comparison needs a model of just two columns.</source>
        <translation>这项比较要求模型只有两个特征。</translation>
    </message>
    <message>
        <source>proximal gradient descent</source>
        <translation>近端梯度下降</translation>
    </message>
    <message>
        <source>coordinate descent</source>
        <translation>坐标下降</translation>
    </message>
    <message>
        <source>gradient descent with no penalty</source>
        <translation>不加惩罚的梯度下降</translation>
    </message>
    <message>
        <source>subgradient descent</source>
        <translation>次梯度下降</translation>
    </message>
    <message>
        <source>gradient descent</source>
        <translation>梯度下降</translation>
    </message>
    <message>
        <source>L2 penalty</source>
        <translation>L2 惩罚</translation>
    </message>
    <message>
        <source>L1 penalty</source>
        <translation>L1 惩罚</translation>
    </message>
    <message>
        <source>At ε = {rate}, {steps} steps act roughly like ridge with α = 1/(εt) = {like}.</source>
        <translation>ε = {rate} 时，迭代 {steps} 步大致相当于 α = 1/(εt) = {like} 的岭回归。</translation>
    </message>
    <message>
        <source>At ε = {rate} and α = {alpha}, step {steps} ends {first} from the solution.</source>
        <translation>ε = {rate}、α = {alpha} 时，第 {steps} 步与最优解的距离为 {first}。</translation>
    </message>
    <message>
        <source>The penalty alone, at ε = {rate} and α = {alpha}: each L2 step multiplies a weight by {factor}, and each L1 step moves it by {shrink}.</source>
        <translation>只有惩罚项，ε = {rate}，α = {alpha}：L2 每步把权重乘以 {factor}，L1 每步使权重移动 {shrink}。</translation>
    </message>
    <message>
        <source>Weights that are exactly zero at step {steps}: {zeros} by subgradient descent, {exact} by proximal gradient descent.</source>
        <translation>第 {steps} 步恰好为零的权重：次梯度下降 {zeros} 个，近端梯度下降 {exact} 个。</translation>
    </message>
    <message>
        <source>With no penalty and ε = {rate}, step {steps} is {first} from the ridge solution for α = {alpha}.</source>
        <translation>不加惩罚、ε = {rate} 时，第 {steps} 步与 α = {alpha} 的岭回归解相距 {first}。</translation>
    </message>
    <message>
        <source>weight decay</source>
        <translation>权重衰减</translation>
    </message>
    <message>
        <source>penalty’s step</source>
        <translation>惩罚项的作用</translation>
    </message>
    <message>
        <source>loss’s step</source>
        <translation>损失的作用</translation>
    </message>
    <message>
        <source>Adam’s step</source>
        <translation>Adam 更新</translation>
    </message>
    <message>
        <source>L2 against L1, with no loss</source>
        <translation>L2 与 L1（不含损失）</translation>
    </message>
    <message>
        <source>What to compare</source>
        <translation>比较的内容</translation>
    </message>
    <message>
        <source>Learning rate ε</source>
        <translation>学习率 ε</translation>
    </message>
    <message>
        <source>Steps drawn</source>
        <translation>显示步数</translation>
    </message>
    <message>
        <source>Plane of two weights</source>
        <translation>权重平面</translation>
    </message>
    <message>
        <source>Objective</source>
        <translation>目标函数</translation>
    </message>
    <message>
        <source>Shrinkage factors</source>
        <translation>收缩因子</translation>
    </message>
    <message>
        <source>Panels</source>
        <translation>子图</translation>
    </message>
    <message>
        <source>weight of {name} (others held)</source>
        <translation>{name} 的权重（其余固定）</translation>
    </message>
    <message>
        <source>weight of {name}</source>
        <translation>{name} 的权重</translation>
    </message>
    <message>
        <source>ridge solution, α = {alpha}</source>
        <translation>岭回归的解，α = {alpha}</translation>
    </message>
    <message>
        <source>line to the origin</source>
        <translation>指向原点的连线</translation>
    </message>
    <message>
        <source>AdamW ends here</source>
        <translation>AdamW 的终点</translation>
    </message>
    <message>
        <source>contours of the loss</source>
        <translation>损失的等高线</translation>
    </message>
    <message>
        <source>unpenalised fit w*</source>
        <translation>无惩罚解 w*</translation>
    </message>
    <message>
        <source>This fit’s mean squared error is {training} on the training rows and {test} on test rows.</source>
        <translation>这次拟合的均方误差：训练样本上为 {training}，测试样本上为 {test}。</translation>
    </message>
    <message>
        <source>The norm of the weights is greatest with {features} features and {rows} rows.</source>
        <translation>特征数为 {features}、样本数为 {rows} 时，权重的范数最大。</translation>
    </message>
    <message>
        <source>At α = 0 more rows hurt: the test error peaks at {size} rows, where it is {error}.</source>
        <translation>α = 0 时增加样本可能有害：测试误差在样本数为 {size} 时达到峰值 {error}。</translation>
    </message>
    <message>
        <source>At α = 0 the test error peaks at {size} features, where it is {error}.</source>
        <translation>α = 0 时，测试误差在特征数为 {size} 时达到峰值 {error}。</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>One fit</source>
        <translation>单次拟合</translation>
    </message>
    <message>
        <source>test error, ridge at α = {alpha}</source>
        <translation>岭回归的测试误差，α = {alpha}</translation>
    </message>
    <message>
        <source>number of training rows</source>
        <translation>训练样本数</translation>
    </message>
    <message>
        <source>number of random features</source>
        <translation>随机特征数</translation>
    </message>
    <message>
        <source>L2 norm</source>
        <translation>L2 范数</translation>
    </message>
    <message>
        <source>test rows</source>
        <translation>测试样本</translation>
    </message>
    <message>
        <source>decision boundary</source>
        <translation>决策边界</translation>
    </message>
    <message>
        <source>ideal boundary</source>
        <translation>理想边界</translation>
    </message>
    <message>
        <source>inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>hidden layers</source>
        <translation>隐藏层</translation>
    </message>
    <message>
        <source>output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>positive weight</source>
        <translation>正权重</translation>
    </message>
    <message>
        <source>negative weight</source>
        <translation>负权重</translation>
    </message>
    <message>
        <source>loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>least validation loss, at epoch {epoch:,}</source>
        <translation>验证损失在第 {epoch:,} 轮最小</translation>
    </message>
    <message>
        <source>each network alone</source>
        <translation>各个网络</translation>
    </message>
    <message>
        <source>least validation loss</source>
        <translation>验证损失最小处</translation>
    </message>
    <message>
        <source>unused unit</source>
        <translation>弃用的单元</translation>
    </message>
    <message>
        <source>The networks start from one seed. Validation loss at epoch {epoch:,}, in order: {losses}.</source>
        <translation>各网络使用同一随机种子，第 {epoch:,} 轮的验证损失依次为 {losses}。</translation>
    </message>
    <message>
        <source>{name}, α = {alpha}, biases too</source>
        <translation>{name}，α = {alpha}，含偏置</translation>
    </message>
    <message>
        <source>{name}, α = {alpha}</source>
        <translation>{name}，α = {alpha}</translation>
    </message>
    <message>
        <source>{name}, epoch {epoch:,}</source>
        <translation>{name}，第 {epoch:,} 轮</translation>
    </message>
    <message>
        <source>{name} (test loss {loss})</source>
        <translation>{name}（测试损失 {loss}）</translation>
    </message>
    <message>
        <source>relative distance</source>
        <translation>相对距离</translation>
    </message>
    <message>
        <source>weights at each step</source>
        <translation>每一步的权重</translation>
    </message>
    <message>
        <source>running average</source>
        <translation>滑动平均</translation>
    </message>
    <message>
        <source>ridge solution</source>
        <translation>岭回归的解</translation>
    </message>
    <message>
        <source>weight (standardised)</source>
        <translation>权重（标准化）</translation>
    </message>
    <message>
        <source>C&amp;opy this lesson into your talk</source>
        <translation>把本课复制到讲稿(&amp;O)</translation>
    </message>
    <message>
        <source>$w_j^2$ is a formula in LaTeX, and $$w_j^2$$ a displayed one.
{alpha} is α as the slide has it, and {now.alpha} follows the slider.
{alpha:.2f} has two decimals.</source>
        <translation>$w_j^2$ 是 LaTeX 行内公式，$$w_j^2$$ 是行间公式。
{alpha} 是本页设定的 α，{now.alpha} 随滑块变化。
{alpha:.2f} 保留两位小数。</translation>
    </message>
    <message>
        <source>L1 norm of the coefficients</source>
        <translation>系数的 L1 范数</translation>
    </message>
    <message>
        <source>L2 norm of the coefficients</source>
        <translation>系数的 L2 范数</translation>
    </message>
    <message>
        <source>Make a copy</source>
        <translation>复制本页</translation>
    </message>
    <message>
        <source>Singular values, and components of the data</source>
        <translation>奇异值与数据的分量</translation>
    </message>
    <message>
        <source>Components of the solution</source>
        <translation>解的分量</translation>
    </message>
    <message>
        <source>filter factor</source>
        <translation>滤波因子</translation>
    </message>
    <message>
        <source>{name} is no filter, so its factors hold only for these data.</source>
        <translation>{name}不是线性滤波，图中的因子只对这组数据成立。</translation>
    </message>
    <message>
        <source>magnitude</source>
        <translation>幅值</translation>
    </message>
    <message>
        <source>component i, by falling σᵢ</source>
        <translation>分量序号 i（按 σᵢ 从大到小）</translation>
    </message>
    <message>
        <source>singular value σᵢ</source>
        <translation>奇异值 σᵢ</translation>
    </message>
    <message>
        <source>noise level</source>
        <translation>噪声水平</translation>
    </message>
    <message>
        <source>singular values σᵢ</source>
        <translation>奇异值 σᵢ</translation>
    </message>
    <message>
        <source>L-curve corner</source>
        <translation>L 曲线拐角</translation>
    </message>
    <message>
        <source>discrepancy principle</source>
        <translation>偏差原理</translation>
    </message>
    <message>
        <source>At {setting} the error is {error}.</source>
        <translation>{setting}：误差为 {error}。</translation>
    </message>
    <message>
        <source>At {setting} the misfit is {misfit}.</source>
        <translation>{setting}：残差项为 {misfit}。</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>GCV score</source>
        <translation>GCV 值</translation>
    </message>
    <message>
        <source>Chosen without the truth: {rules}.</source>
        <translation>不用真值选出的结果：{rules}。</translation>
    </message>
    <message>
        <source>small α</source>
        <translation>α 较小</translation>
    </message>
    <message>
        <source>large α</source>
        <translation>α 较大</translation>
    </message>
    <message>
        <source>steps of gradient descent</source>
        <translation>梯度下降的步数</translation>
    </message>
    <message>
        <source>misfit expected from the noise</source>
        <translation>噪声对应的残差项</translation>
    </message>
    <message>
        <source>value</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>No penalty</source>
        <translation>无惩罚</translation>
    </message>
    <message>
        <source>The data differ from the truth by {error}.</source>
        <translation>数据与真值相差 {error}。</translation>
    </message>
    <message>
        <source>everything</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>the measurements</source>
        <translation>测量值</translation>
    </message>
    <message>
        <source>the reconstructions</source>
        <translation>重建结果</translation>
    </message>
    <message>
        <source>Least L2 norm: error {error}</source>
        <translation>L2 范数最小：误差 {error}</translation>
    </message>
    <message>
        <source>Least total variation: error {error}</source>
        <translation>全变分最小：误差 {error}</translation>
    </message>
    <message>
        <source>true value, missed</source>
        <translation>真值（漏选）</translation>
    </message>
    <message>
        <source>false positive</source>
        <translation>假阳性</translation>
    </message>
    <message>
        <source>feature number</source>
        <translation>特征编号</translation>
    </message>
    <message>
        <source>Relevant features: {found} selected, {missed} missed. False positives: {false}.</source>
        <translation>相关特征选中 {found} 个，漏选 {missed} 个；假阳性 {false} 个。</translation>
    </message>
    <message>
        <source>Unpenalised</source>
        <translation>无惩罚解</translation>
    </message>
    <message>
        <source>irrelevant feature</source>
        <translation>无关特征</translation>
    </message>
    <message>
        <source>number of non-zero coefficients</source>
        <translation>非零系数个数</translation>
    </message>
    <message>
        <source>no α gives size {size}</source>
        <translation>任何 α 都得不到 {size} 个特征的模型</translation>
    </message>
    <message>
        <source>Count only</source>
        <translation>只看个数</translation>
    </message>
    <message>
        <source>irrelevant features</source>
        <translation>无关特征</translation>
    </message>
    <message>
        <source>density (peak scaled to 1)</source>
        <translation>密度（峰值取为 1）</translation>
    </message>
    <message>
        <source>coefficient of {name} (standardised)</source>
        <translation>{name} 的系数（标准化）</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>mean = {value}</source>
        <translation>均值 = {value}</translation>
    </message>
    <message>
        <source>Soft thresholding shrinks by a fixed amount.</source>
        <translation>软阈值按固定的量收缩。</translation>
    </message>
    <message>
        <source>Every coefficient is scaled by the same factor.</source>
        <translation>所有系数按同一比例缩小。</translation>
    </message>
    <message>
        <source>all three</source>
        <translation>全部三幅</translation>
    </message>
    <message>
        <source>the shrinkage</source>
        <translation>收缩</translation>
    </message>
    <message>
        <source>the penalty</source>
        <translation>惩罚项</translation>
    </message>
    <message>
        <source>its slope</source>
        <translation>斜率</translation>
    </message>
    <message>
        <source>unpenalised coefficient, w*</source>
        <translation>无惩罚解 w*</translation>
    </message>
    <message>
        <source>penalised coefficient, w</source>
        <translation>加惩罚后的系数 w</translation>
    </message>
    <message>
        <source>coefficient, w</source>
        <translation>系数 w</translation>
    </message>
    <message>
        <source>by way of C: {across} + {up} = {sum}</source>
        <translation>经过 C：{across} + {up} = {sum}</translation>
    </message>
    <message>
        <source>directly, with p = {p}: {length}</source>
        <translation>直走（p = {p}）：{length}</translation>
    </message>
    <message>
        <source>Manhattan (L1): {across} + {up} = {sum}</source>
        <translation>曼哈顿距离（L1）：{across} + {up} = {sum}</translation>
    </message>
    <message>
        <source>Euclidean (L2): √({across}² + {up}²) = {length}</source>
        <translation>欧氏距离（L2）：√({across}² + {up}²) = {length}</translation>
    </message>
    <message>
        <source>The penalty levels off, so the constraint region is the whole plane and neither is shrunk.</source>
        <translation>惩罚项已不再增加，所以约束区域是整个平面，两个系数都不收缩。</translation>
    </message>
    <message>
        <source>Other coefficients set the region’s size. These two lie inside it, so neither is shrunk.</source>
        <translation>约束区域的大小由其他系数决定。这两个系数在区域内部，都不收缩。</translation>
    </message>
    <message>
        <source>The points with ‖x‖ₚ ≤ 1 for p = {p}. Drag to turn the ball.</source>
        <translation>p = {p} 时满足 ‖x‖ₚ ≤ 1 的点。拖动可以旋转。</translation>
    </message>
    <message>
        <source>At p = {p} the ball is convex.</source>
        <translation>p = {p} 时单位球是凸集。</translation>
    </message>
    <message>
        <source>At p = {p} the ball is convex, and the Lp distance from A to B is {distance}.</source>
        <translation>p = {p} 时单位球是凸集，A 到 B 的 Lp 距离是 {distance}。</translation>
    </message>
    <message>
        <source>chord, with its midpoint M</source>
        <translation>弦及其中点 M</translation>
    </message>
    <message>
        <source>A touching contour</source>
        <translation>相切的等值面</translation>
    </message>
    <message>
        <source>contour of the loss</source>
        <translation>损失的等值面</translation>
    </message>
    <message>
        <source>ball and distance</source>
        <translation>单位球和距离</translation>
    </message>
    <message>
        <source>the ball</source>
        <translation>单位球</translation>
    </message>
    <message>
        <source>the distance</source>
        <translation>距离</translation>
    </message>
    <message>
        <source>solution ({values})</source>
        <translation>解 ({values})</translation>
    </message>
    <message>
        <source>Eigenvectors</source>
        <translation>特征向量</translation>
    </message>
    <message>
        <source>Further contours of the loss</source>
        <translation>损失的其他等高线</translation>
    </message>
    <message>
        <source>Solution</source>
        <translation>解</translation>
    </message>
    <message>
        <source>Constraint region</source>
        <translation>约束区域</translation>
    </message>
    <message>
        <source>Path of the solution</source>
        <translation>解的路径</translation>
    </message>
    <message>
        <source>Handles on the region and on w*</source>
        <translation>约束区域和 w* 的拖动点</translation>
    </message>
    <message>
        <source>Handles on the sandbox’s long axis</source>
        <translation>沙盒椭圆长轴的拖动点</translation>
    </message>
    <message>
        <source>Ridge shrinks along the eigenvectors only if no column has a penalty factor.</source>
        <translation>只有各列都没有惩罚因子时，岭回归才沿特征向量收缩。</translation>
    </message>
    <message>
        <source>At a corner the penalty has many subgradients, so it cancels a whole range of gradients.</source>
        <translation>惩罚项在顶点处的次梯度不唯一，因此能抵消一定范围内的任何梯度。</translation>
    </message>
    <message>
        <source>steep</source>
        <translation>陡峭</translation>
    </message>
    <message>
        <source>flat</source>
        <translation>平坦</translation>
    </message>
    <message>
        <source>normal cone</source>
        <translation>法锥</translation>
    </message>
    <message>
        <source>eigenvector 1, λ₁ = {value}</source>
        <translation>特征向量 1，λ₁ = {value}</translation>
    </message>
    <message>
        <source>eigenvector 2, λ₂ = {value}</source>
        <translation>特征向量 2，λ₂ = {value}</translation>
    </message>
    <message>
        <source>contours of the objective</source>
        <translation>目标函数的等高线</translation>
    </message>
    <message>
        <source>w* here gives a zero</source>
        <translation>w* 在此处时有零系数</translation>
    </message>
    <message>
        <source>constraint region</source>
        <translation>约束区域</translation>
    </message>
    <message>
        <source>constraint region, Ω(w) ≤ t</source>
        <translation>约束区域 Ω(w) ≤ t</translation>
    </message>
    <message>
        <source>solution = w*</source>
        <translation>解 = w*</translation>
    </message>
    <message>
        <source>The optimum is inside the constraint region, so the constraint is inactive and α is 0.</source>
        <translation>无惩罚解在约束区域内部，约束不起作用，α 为 0。</translation>
    </message>
    <message>
        <source>Each contour joins the coefficients that have the same loss.</source>
        <translation>同一条等高线上的各组系数损失相等。</translation>
    </message>
    <message>
        <source>Let the axes follow the constraint region</source>
        <translation>让坐标范围随约束区域缩放</translation>
    </message>
    <message>
        <source>{model} shrinks neither: its constraint region is the whole plane.</source>
        <translation>{model}对两个系数都不收缩：约束区域是整个平面。</translation>
    </message>
    <message>
        <source>Neither coefficient is penalised, so the constraint region is the whole plane.</source>
        <translation>两个系数都不受惩罚，所以约束区域是整个平面。</translation>
    </message>
    <message>
        <source>The constraint region is a strip, since {free} is not penalised.</source>
        <translation>{free} 不受惩罚，所以约束区域呈带状。</translation>
    </message>
    <message>
        <source>The penalty levels off, so the constraint region runs on for ever along the axes.</source>
        <translation>惩罚项最终不再增加，所以约束区域沿坐标轴无限延伸。</translation>
    </message>
    <message>
        <source>The constraint region is cut through a group, where it is round.</source>
        <translation>这个切片穿过一个组，约束区域在组内是圆的。</translation>
    </message>
    <message>
        <source>The two are one group, so the constraint region is round and they reach zero together.</source>
        <translation>两个系数同属一组，所以约束区域是圆的，它们同时变为零。</translation>
    </message>
    <message>
        <source>{method}:</source>
        <translation>{method}：</translation>
    </message>
    <message>
        <source>component of w</source>
        <translation>w 的分量</translation>
    </message>
    <message>
        <source>both</source>
        <translation>两者</translation>
    </message>
    <message>
        <source>eigenvector i (steep to flat)</source>
        <translation>特征向量 i（由陡峭到平坦）</translation>
    </message>
    <message>
        <source>λᵢ, of H</source>
        <translation>H 的特征值 λᵢ</translation>
    </message>
    <message>
        <source>λᵢ + α, of H + αI</source>
        <translation>H + αI 的特征值 λᵢ + α</translation>
    </message>
    <message>
        <source>entry i</source>
        <translation>分量 i</translation>
    </message>
    <message>
        <source>At this α the network ends by predicting a constant.</source>
        <translation>在此 α 下，网络最终只预测一个常数。</translation>
    </message>
    <message>
        <source>At the mark it recovered {count} of {trials}. The trial with seed {seed} succeeded.</source>
        <translation>在标记处，{trials} 次试验中有 {count} 次恢复成功。种子为 {seed} 的那一次成功了。</translation>
    </message>
    <message>
        <source>At the mark it recovered {count} of {trials}. The trial with seed {seed} failed.</source>
        <translation>在标记处，{trials} 次试验中有 {count} 次恢复成功。种子为 {seed} 的那一次失败了。</translation>
    </message>
    <message>
        <source>restoration</source>
        <translation>复原结果</translation>
    </message>
    <message>
        <source>error (%)</source>
        <translation>误差（%）</translation>
    </message>
    <message>
        <source>{method} at size {size} has a cross-validation error of {error} ± {se}.</source>
        <translation>{method}：模型大小为 {size} 时，交叉验证误差为 {error} ± {se}。</translation>
    </message>
    <message>
        <source>Overfitting and underfitting</source>
        <translation>过拟合与欠拟合</translation>
    </message>
    <message>
        <source>overfitting</source>
        <translation>过拟合</translation>
    </message>
    <message>
        <source>underfitting</source>
        <translation>欠拟合</translation>
    </message>
    <message>
        <source>Huber fit</source>
        <translation>Huber 拟合</translation>
    </message>
    <message>
        <source>The test error is measured on {count:,} data points that no fit has seen.</source>
        <translation>测试误差在 {count:,} 个未参与拟合的样本上计算。</translation>
    </message>
    <message>
        <source>As p rises the ball swells from the axes, through a star, a diamond and a disc, to a square.</source>
        <translation>p 增大时，单位球从坐标轴依次变为星形、菱形、圆盘，直到正方形。</translation>
    </message>
    <message>
        <source>As p rises the ball swells from the axes, through a star, an octahedron and a sphere, to a cube.</source>
        <translation>p 增大时，单位球从坐标轴依次变为星形、正八面体、球体，直到立方体。</translation>
    </message>
    <message>
        <source>{name} ball</source>
        <translation>{name} 球</translation>
    </message>
    <message>
        <source>Test loss, from left to right: {losses}.</source>
        <translation>测试损失从左到右依次为 {losses}。</translation>
    </message>
    <message>
        <source>At ε = {rate} and α = {alpha}, the run has reached the solution by step {steps}.</source>
        <translation>ε = {rate}、α = {alpha} 时，迭代到第 {steps} 步已到达最优解。</translation>
    </message>
    <message>
        <source>Past {size} nothing is shrunk.</source>
        <translation>超过 {size} 的系数不再收缩。</translation>
    </message>
    <message>
        <source>Your data</source>
        <translation>你的数据</translation>
    </message>
    <message>
        <source>Open your table…</source>
        <translation>打开你的表格…</translation>
    </message>
    <message>
        <source>The course</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Gallery</source>
        <translation>主题总览</translation>
    </message>
    <message>
        <source>Continue the course</source>
        <translation>继续学习</translation>
    </message>
    <message>
        <source>Begin the course</source>
        <translation>开始学习</translation>
    </message>
    <message>
        <source>&amp;Gallery</source>
        <translation>主题总览(&amp;G)</translation>
    </message>
    <message>
        <source>Every topic, the course, and your files</source>
        <translation>所有主题、课程和你的文件</translation>
    </message>
    <message>
        <source>Take the lesson ›</source>
        <translation>学习这一课 ›</translation>
    </message>
    <message>
        <source>See this workspace at its best. Your own work is kept</source>
        <translation>查看最能说明问题的示例，你的工作会保留</translation>
    </message>
    <message>
        <source>Example: {topic}</source>
        <translation>示例：{topic}</translation>
    </message>
    <message>
        <source>A contour of the loss touches the L1 ball on an edge, where w₁ is exactly zero.</source>
        <translation>损失的等值面碰到 L1 球的一条棱，棱上 w₁ 恰好为零。</translation>
    </message>
    <message>
        <source>bias</source>
        <translation>偏差</translation>
    </message>
    <message>
        <source>The same point x has a different size in each.</source>
        <translation>同一个点 x 在各图中的大小不同。</translation>
    </message>
    <message>
        <source>Two ways to measure the distance from A to B.</source>
        <translation>从 A 到 B 的两种距离。</translation>
    </message>
    <message>
        <source>edge on which w₁ = 0</source>
        <translation>w₁ = 0 的棱</translation>
    </message>
    <message>
        <source>The eigenvectors of H are the axes of the contours.</source>
        <translation>H 的特征向量就是等高线的主轴方向。</translation>
    </message>
    <message>
        <source>{model} region</source>
        <translation>{model}的约束区域</translation>
    </message>
    <message>
        <source>At α = {alpha}, {freedom} of {count:,} degrees of freedom are left.</source>
        <translation>α = {alpha} 时，自由度从 {count:,} 降为 {freedom}。</translation>
    </message>
    <message>
        <source>Adding α = {alpha} lowers the condition number from {before} to {after}.</source>
        <translation>加上 α = {alpha} 后，条件数从 {before} 降为 {after}。</translation>
    </message>
    <message>
        <source>The size of w along each eigenvector, before and after ridge with α = {alpha}.</source>
        <translation>w 沿各特征向量的分量大小：无惩罚解与 α = {alpha} 的岭回归。</translation>
    </message>
    <message>
        <source>At α = {alpha}, PCR keeps {kept:,} directions whole, while ridge shrinks them all.</source>
        <translation>α = {alpha} 时，PCR 完整保留 {kept:,} 个方向，岭回归则收缩所有方向。</translation>
    </message>
    <message>
        <source>eigenvalues</source>
        <translation>特征值</translation>
    </message>
    <message>
        <source>shrinkage factors</source>
        <translation>收缩因子</translation>
    </message>
    <message>
        <source>components of w</source>
        <translation>w 的分量</translation>
    </message>
    <message>
        <source>{count:,} of {total:,} residuals are beyond δ = {delta}.</source>
        <translation>{total:,} 个残差中有 {count:,} 个超出 δ = {delta}。</translation>
    </message>
    <message>
        <source>Residuals</source>
        <translation>残差</translation>
    </message>
    <message>
        <source>residual</source>
        <translation>残差</translation>
    </message>
    <message>
        <source>within δ of the fit</source>
        <translation>与拟合相差不超过 δ</translation>
    </message>
    <message>
        <source>The least {name} norm is at {point}.</source>
        <translation>{name} 范数在 {point} 处最小。</translation>
    </message>
    <message>
        <source>The training loss is {left} on the left and {right} on the right.</source>
        <translation>训练损失：左图为 {left}，右图为 {right}。</translation>
    </message>
    <message>
        <source>epoch {epoch:,}</source>
        <translation>第 {epoch:,} 轮</translation>
    </message>
    <message>
        <source>Input noise with s = {level} is ridge with α = {alpha}, on average.</source>
        <translation>s = {level} 的输入噪声在期望意义下等价于 α = {alpha} 的岭回归。</translation>
    </message>
    <message>
        <source>With no penalty the noise is amplified: the error is {times} times the size of the truth.</source>
        <translation>不加惩罚时噪声被放大，误差达到真值范数的 {times} 倍。</translation>
    </message>
    <message>
        <source>{size:,} rows</source>
        <translation>{size:,} 个样本</translation>
    </message>
    <message>
        <source>{size:,} features</source>
        <translation>{size:,} 个特征</translation>
    </message>
    <message>
        <source>test error, no penalty</source>
        <translation>无惩罚时的测试误差</translation>
    </message>
    <message>
        <source>relevant features</source>
        <translation>相关特征</translation>
    </message>
    <message>
        <source>The prior has a sharp peak at zero.</source>
        <translation>先验在零处有尖峰。</translation>
    </message>
    <message>
        <source>The prior is smooth at zero.</source>
        <translation>先验在零处是光滑的。</translation>
    </message>
    <message>
        <source>The posterior peaks at {mode}, the penalised fit.</source>
        <translation>后验众数为 {mode}，即加惩罚后的解。</translation>
    </message>
    <message>
        <source>The fit, {mode}, is only a local peak of the posterior. Its mean is {mean}.</source>
        <translation>解 {mode} 只是后验的一个局部极大点。后验均值为 {mean}。</translation>
    </message>
    <message>
        <source>The posterior peaks at {mode}, the penalised fit. Its mean is {mean}.</source>
        <translation>后验众数为 {mode}，即加惩罚后的解。后验均值为 {mean}。</translation>
    </message>
    <message>
        <source>The posterior peaks at exactly zero, but its mean is {mean}: only the mode is sparse.</source>
        <translation>后验众数恰好为零，均值却是 {mean}：稀疏的只是众数。</translation>
    </message>
    <message>
        <source>The posterior peaks at exactly zero, and its mean is all but zero too.</source>
        <translation>后验众数恰好为零，均值也几乎为零。</translation>
    </message>
    <message>
        <source>least error {error}</source>
        <translation>最小误差 {error}</translation>
    </message>
    <message>
        <source>Cursor</source>
        <translation>游标</translation>
    </message>
    <message>
        <source>RMSE on the training rows</source>
        <translation>训练集上的 RMSE</translation>
    </message>
    <message>
        <source>R² on the training rows</source>
        <translation>训练集上的 R²</translation>
    </message>
    <message>
        <source>features that matter</source>
        <translation>相关特征的个数</translation>
    </message>
    <message>
        <source>relevant ones selected</source>
        <translation>选中的相关特征数</translation>
    </message>
    <message>
        <source>irrelevant ones selected</source>
        <translation>选中的无关特征数</translation>
    </message>
    <message>
        <source>To hand out one lesson, start it first.</source>
        <translation>要导出某一课的讲义，请先打开该课。</translation>
    </message>
    <message>
        <source>It is a scene or an archive, not a file of answers. Lessons → Save my answers writes one.</source>
        <translation>这是场景文件或压缩包，不是作答文件。请用“课程 → 保存我的作答”生成作答文件。</translation>
    </message>
    <message>
        <source>Principal components regression</source>
        <translation>主成分回归</translation>
    </message>
    <message>
        <source>least test error</source>
        <translation>最小测试误差</translation>
    </message>
    <message>
        <source>Each curve’s minimum</source>
        <translation>各曲线的最低点</translation>
    </message>
    <message>
        <source>RMSE against the true function: Huber fit {gap}, least-squares fit {other}.</source>
        <translation>相对真实函数的均方根误差：Huber 拟合为 {gap}，最小二乘拟合为 {other}。</translation>
    </message>
    <message>
        <source>misfit ‖Kx − b‖/‖b‖</source>
        <translation>相对残差 ‖Kx − b‖/‖b‖</translation>
    </message>
    <message>
        <source>error and misfit (%)</source>
        <translation>误差与相对残差（%）</translation>
    </message>
    <message>
        <source>error of the restoration</source>
        <translation>复原误差</translation>
    </message>
    <message>
        <source>no boundary: {chance:.0%} everywhere</source>
        <translation>没有边界：概率处处为 {chance:.0%}</translation>
    </message>
    <message>
        <source>selection frequency</source>
        <translation>入选频率</translation>
    </message>
</context>
</TS>
